//! Works out which values were filled into a text.

use crate::template::{name_of, plural};

/// Ways to share a text among a pattern's blanks that are tried, so that no text can take long.
const MOST_TRIES: usize = 2000;
/// Patterns that one source makes, which is one for each choice among its plurals' forms.
const MOST_VARIANTS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Words(String),
    /// With the name of its value.
    Blank(String),
}

/// A source text with blanks in it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pattern {
    pieces: Vec<Piece>,
    /// Values that its words tell, such as the 1 in "one day".
    implied: Vec<(String, &'static str)>,
}

/// Each blank's name, and what was filled into it.
pub(crate) type Filling<'a> = Vec<(&'a str, &'a str)>;

impl Pattern {
    /// Every shape that a source can take once it is filled in. There is none for a source with no blanks.
    pub fn all_of(source: &str) -> Vec<Self> {
        let mut pieces = source.split('{');
        let mut patterns = vec![Self::default().then(pieces.next().unwrap_or_default())];
        for piece in pieces {
            let grow = |pattern: Self| match piece.split_once('}') {
                None => vec![pattern.then("{").then(piece)],
                Some((inside, rest)) => match plural(inside) {
                    None => vec![pattern.then_blank(name_of(inside)).then(rest)],
                    Some((name, forms)) => {
                        let with_form = |(index, form)| pattern.clone().then_form(name, form, index).then(rest);
                        forms.into_iter().enumerate().map(with_form).collect()
                    }
                },
            };
            patterns = patterns.into_iter().flat_map(grow).take(MOST_VARIANTS).collect();
        }
        patterns.retain(|it| !it.implied.is_empty() || it.pieces.iter().any(|it| matches!(it, Piece::Blank(_))));
        patterns
    }

    fn then(mut self, words: &str) -> Self {
        match self.pieces.last_mut() {
            Some(Piece::Words(last)) => *last += words,
            _ if words.is_empty() => {}
            _ => self.pieces.push(Piece::Words(words.into())),
        }
        self
    }

    fn then_blank(mut self, name: &str) -> Self {
        self.pieces.push(Piece::Blank(name.into()));
        self
    }

    fn then_form(mut self, name: &str, form: &str, index: usize) -> Self {
        self.implied.push((name.into(), if index == 0 { "1" } else { "2" }));
        let mut parts = form.split('#');
        let begun = self.then(parts.next().unwrap_or_default());
        parts.fold(begun, |pattern, part| pattern.then_blank(name).then(part))
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().filter_map(|piece| if let Piece::Words(words) = piece { Some(&**words) } else { None })
    }

    /// How many of its own characters are letters. With few, it fits much that it did not make.
    pub fn letters(&self) -> usize {
        self.words().flat_map(str::chars).filter(|letter| letter.is_alphabetic()).count()
    }

    /// The filling that makes `text` of it, and leaves the fewest bytes that `is_known` cannot account for.
    pub fn fit<'a>(&'a self, text: &'a str, is_known: &dyn Fn(&str) -> bool) -> Option<Filling<'a>> {
        if !self.words().all(|words| text.contains(words)) {
            return None;
        }
        let mut search = Search { is_known, tries: 0, best: None };
        search.fill(&self.pieces, text, &mut Vec::new());
        let (_, mut filling) = search.best?;
        filling.extend(self.implied.iter().map(|(name, value)| (&**name, *value)));
        Some(filling)
    }
}

struct Search<'a, 'k> {
    is_known: &'k dyn Fn(&str) -> bool,
    tries: usize,
    best: Option<(usize, Filling<'a>)>,
}

impl<'a> Search<'a, '_> {
    fn fill(&mut self, pieces: &'a [Piece], text: &'a str, so_far: &mut Filling<'a>) {
        self.tries += 1;
        match pieces {
            _ if self.tries > MOST_TRIES => {}
            [] if text.is_empty() => {
                let unknown = so_far.iter().filter(|(_, it)| !(self.is_known)(it)).map(|(_, it)| it.len()).sum();
                if self.best.as_ref().is_none_or(|(least, _)| unknown < *least) {
                    self.best = Some((unknown, so_far.clone()));
                }
            }
            [] => {}
            [Piece::Words(words), rest @ ..] => {
                text.strip_prefix(&**words).into_iter().for_each(|text| self.fill(rest, text, so_far));
            }
            [Piece::Blank(name), rest @ ..] => {
                let ends: Vec<usize> = match rest.first() {
                    None => vec![text.len()],
                    Some(Piece::Words(next)) => text.match_indices(&**next).map(|(at, _)| at).collect(),
                    Some(Piece::Blank(_)) => text.char_indices().map(|(at, _)| at).collect(),
                };
                for end in ends.into_iter().filter(|&end| end > 0) {
                    so_far.push((name, &text[..end]));
                    self.fill(rest, &text[end..], so_far);
                    so_far.pop();
                }
            }
        }
    }
}
