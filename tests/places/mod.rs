//! The people in stations, what they offer, and the screens and scenes that show them.

mod errands;
mod offers;
mod screens;
