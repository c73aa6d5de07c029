//! The counters: markets, contract boards, outfitters and settlements. They only show what the simulation lists,
//! and send orders back.

mod board;
mod comparison;
mod counter;
mod market;
mod outfitter;
mod pictures;
mod route;
mod village;

pub(crate) use {
    board::rank_words, board::show as show_board, market::show as show_market, village::show as show_village,
};
pub(crate) use {outfitter::Browsing, outfitter::show as show_outfitter, route::paint as paint_route};
