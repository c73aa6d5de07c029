//! The least that can stand in a place, for someone to fill in.

use crate::reference::{Type, Variant};
use crate::slot::Slot;
use crate::tree::{Node, quoted};

/// Gives a name that would do in a place that needs one.
type Namer<'a> = &'a dyn Fn(&Slot) -> Option<String>;

impl Slot {
    /// A value of its type, in its range, with only the fields that are required.
    pub fn blank(&self, name: Namer) -> String {
        let within = |usual: f64| self.bounds().map_or(usual, |[lowest, highest]| usual.max(lowest).min(highest));
        let list = |parts: Vec<String>| parts.join(", ");
        match self.holds {
            Type::Bool => "false".into(),
            Type::Count => within(1.0).to_string(),
            // The lowest that a size may be is too small to see.
            Type::Number | Type::Integer => within(f64::from(within(0.0) > 0.0)).to_string(),
            Type::Map(..) => "{}".into(),
            Type::List(_) => {
                // A list inside a list is never wanted empty.
                let filled = |item: Slot| match item.items().filter(|_| matches!(item.holds, Type::List(_))) {
                    Some(inner) => format!("[{}]", inner.blank(name)),
                    None => item.blank(name),
                };
                let items = self.items().map(|item| vec![filled(item); within(0.0) as usize]);
                format!("[{}]", list(items.unwrap_or_default()))
            }
            _ if let Some(count) = self.numbers() => {
                format!("({})", list(vec![within(f64::from(within(0.0) > 0.0)).to_string(); count]))
            }
            _ if matches!(self.type_name(), "Rgb" | "Paint") => quoted("#ffffff"),
            _ if self.type_name() == "Versions" => quoted("*"),
            _ if let Some(first) = self.choices().first() => self.blank_choice(first, name),
            _ if self.declaration().is_some_and(|it| !it.fields.is_empty()) => self.blank_fields("", name),
            _ => quoted(&name(self).unwrap_or_default()),
        }
    }

    /// The same for one of its choices.
    pub fn blank_choice(&self, variant: &'static Variant, name: Namer) -> String {
        match (variant.holds.is_empty(), variant.fields.is_empty()) {
            (true, true) => variant.name.clone(),
            (true, false) => self.blank_fields(&variant.name, name),
            _ => format!(
                "{}({})",
                variant.name,
                Vec::from_iter(self.values(variant).iter().map(|it| it.blank(name))).join(", ")
            ),
        }
    }

    fn blank_fields(&self, word: &str, name: Namer) -> String {
        let required = self.fields(&Node::parse(word)).into_iter().filter(|field| field.default_value().is_none());
        format!("{word}({})", Vec::from_iter(required.map(|it| format!("{}: {}", it.name, it.blank(name)))).join(", "))
    }
}
