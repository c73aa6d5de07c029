//! One of a game's texts, as it was written.

/// A text that players see, in its source language.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    key: String,
    text: String,
    /// The file that it is in. The interface's lines have none.
    file: Option<String>,
    /// Where in memory the content keeps it, which tells apart two texts that read the same.
    pub(crate) address: usize,
}

/// Which part of a generated name a phrase is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum NamePart {
    First,
    Last,
}

impl Phrase {
    /// A line that the program asks for by its key.
    pub fn in_interface(key: &str, text: &str) -> Self {
        Self { key: key.into(), text: text.into(), file: None, address: 0 }
    }

    /// A text in a file of content, such as a name. `text` should be the content's own, not a copy.
    pub fn in_content(key: &str, text: &str, file: &str) -> Self {
        Self { key: key.into(), text: text.into(), file: Some(file.into()), address: text.as_ptr().addr() }
    }

    /// What translations call it.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// What it says.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// Items of lists called `first` and `last`, in a field of names, are joined to make names.
    pub(crate) fn name_part(&self) -> Option<NamePart> {
        let (list, _) = self.key.rsplit_once('.')?;
        [("names.first", NamePart::First), ("names.last", NamePart::Last)]
            .into_iter()
            .find_map(|(ending, part)| list.ends_with(ending).then_some(part))
    }
}
