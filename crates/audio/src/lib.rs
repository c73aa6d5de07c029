//! Sound and music, synthesised from RON.
