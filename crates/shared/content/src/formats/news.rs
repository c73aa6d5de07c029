//! Remarks that follow the story.

use crate::Condition;
use farhaul_loader::record;

record! {
    /// A remark that is overheard only at some times. While it is, it is heard more often than plain chatter.
    News {
        /// The words.
        text: String,
        /// When they are said.
        when: Condition = Condition::Always,
    }
}
