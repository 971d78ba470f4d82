//! Splits a text or XML descriptor into tags. Exporters add keys of their own and miscount, which
//! `bmfont_rs` refuses, so only the binary form goes to it.

use crate::assets::fault::Fault;
use crate::assets::text;
use crate::assets::xml::Element;

pub(super) struct Tag<'a> {
    pub name: &'a str,
    pairs: &'a [(&'a str, &'a str)],
}

impl Tag<'_> {
    /// A key with an empty value counts as left out.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.pairs.iter().find(|pair| pair.0 == key && !pair.1.is_empty()).map(|pair| pair.1)
    }

    pub fn text(&self, key: &str) -> Result<&str, Fault> {
        self.get(key).ok_or_else(|| Fault::invalid(format!("a {} has no {key}", self.name)))
    }

    pub fn wrong(&self, key: &str) -> Fault {
        let value = self.get(key).unwrap_or_default();
        Fault::invalid(format!("the {key} of a {} is {value:?}", self.name))
    }

    /// Some exporters write fractions, which are rounded.
    pub fn numbers<T: TryFrom<i64>, const N: usize>(&self, key: &str) -> Result<[T; N], Fault> {
        let rounded = |word: &str| {
            let number = word.parse::<f64>().ok().filter(|number| number.is_finite())?;
            T::try_from(number.round() as i64).ok()
        };
        let all: Option<Vec<T>> = self.text(key)?.split_whitespace().map(rounded).collect();
        all.and_then(|all| all.try_into().ok()).ok_or_else(|| self.wrong(key))
    }

    pub fn number<T: TryFrom<i64>>(&self, key: &str) -> Result<T, Fault> {
        self.numbers(key).map(|[number]| number)
    }

    /// Sets `field` from a byte, if the key is there.
    pub fn update<T: TryFrom<u8>>(&self, key: &str, field: &mut T) -> Result<(), Fault> {
        if self.get(key).is_some() {
            *field = self.number::<u8>(key)?.try_into().map_err(|_| self.wrong(key))?;
        }
        Ok(())
    }
}

/// Gives each tag to `add`, and names the line of a fault.
pub(super) fn for_each_tag(
    bytes: &[u8],
    mut add: impl FnMut(Tag<'_>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let text = &text::lossy(bytes);
    if text.trim_start().starts_with('<') {
        split_xml(&Element::parse(text)?, &mut add)
    } else {
        split_text(text, add)
    }
}

fn split_text(text: &str, mut add: impl FnMut(Tag<'_>) -> Result<(), Fault>) -> Result<(), Fault> {
    for (line, number) in text.lines().zip(1..) {
        let (name, mut rest) = line.trim().split_once([' ', '\t']).unwrap_or((line, ""));
        let mut pairs = Vec::new();
        while let Some((key, tail)) = rest.split_once('=') {
            let (value, tail) = match tail.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => tail.split_once([' ', '\t']).unwrap_or((tail, "")),
            };
            // Some exporters write the quote character itself as `letter="""`.
            pairs.push((key.trim_matches([' ', '\t', '"']), value));
            rest = tail;
        }
        add(Tag { name, pairs: &pairs }).map_err(|fault| fault.on_line(number))?;
    }
    Ok(())
}

fn split_xml(
    element: &Element,
    add: &mut impl FnMut(Tag<'_>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let pairs = Vec::from_iter(element.attributes.iter().map(|(key, value)| (&**key, &**value)));
    add(Tag { name: &element.name, pairs: &pairs }).map_err(|fault| fault.on_line(element.line))?;
    element.children.iter().try_for_each(|child| split_xml(child, add))
}
