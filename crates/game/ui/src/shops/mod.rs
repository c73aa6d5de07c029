//! The counters: markets, contract boards and outfitters. They only show what the simulation lists,
//! and send orders back.

mod board;
mod comparison;
mod counter;
mod market;
mod outfitter;

pub(crate) use {board::rank_words, board::show as show_board, market::show as show_market};
pub(crate) use {outfitter::Browsing, outfitter::paint_hull, outfitter::show as show_outfitter};
