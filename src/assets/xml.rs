//! XML as a tree whose elements know their lines. It takes what exporters really write, such as a
//! bare `&` or `<` in an attribute.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::fault::Fault;
use super::text::with_newlines;
use crate::Error;

const MAX_DEPTH: usize = 64;

pub(super) struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    pub line: usize,
}

impl Element {
    /// The first element of `text`, with all that is in it.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        // XML reads CRLF as LF, and the parser leaves that to its caller.
        let text = with_newlines(text);
        let mut reader = Reader::from_str(&text);
        reader.expand_empty_elements(true);
        let (mut open, mut line, mut counted) = (Vec::new(), 1, 0);
        loop {
            let position = reader.buffer_position().clamp(counted, text.len());
            line += text.as_bytes()[counted..position].iter().filter(|it| **it == b'\n').count();
            counted = position;
            let event = reader.read_event().map_err(Fault::invalid);
            let root = event.and_then(|event| Self::take(event, &mut open, line));
            if let Some(root) = root.map_err(|fault| fault.on_line(line))? {
                return Ok(root);
            }
        }
    }

    /// Gives the root once it is closed.
    fn take(event: Event<'_>, open: &mut Vec<Self>, line: usize) -> Result<Option<Self>, Fault> {
        match (event, open.last_mut()) {
            (Event::Start(start), _) => {
                open.push(Self::new(&start, line)?);
                Error::check_count("nested elements", open.len(), MAX_DEPTH)?;
            }
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (closed, Some(parent)) => parent.children.extend(closed),
                (root, None) => return Ok(root),
            },
            (Event::Text(part), Some(parent)) => {
                parent.text += &part.unescape().unwrap_or_else(|_| String::from_utf8_lossy(&part));
            }
            (Event::CData(part), Some(parent)) => parent.text += &String::from_utf8_lossy(&part),
            (Event::Eof, _) => return Err(Fault::invalid("it is cut short")),
            _ => {}
        }
        Ok(None)
    }

    fn new(start: &BytesStart<'_>, line: usize) -> Result<Self, Fault> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut attributes = Vec::new();
        for pair in start.attributes().with_checks(false).take(256) {
            let pair = pair.map_err(Fault::invalid)?;
            let value = pair.unescape_value().map_or_else(|_| text(&pair.value), Into::into);
            attributes.push((text(pair.key.local_name().into_inner()), value));
        }
        let name = text(start.local_name().into_inner());
        Ok(Self { name, attributes, children: Vec::new(), text: String::new(), line })
    }
}
