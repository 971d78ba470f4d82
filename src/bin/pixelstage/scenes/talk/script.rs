//! What is said, as pages that fit the box.

use pixelstage::{Color, Size, Span, Sprite, Text, TextLayout};

use crate::scenes::kit::{CREAM, GOLD, INK};

const WATER: Color = Color::hex(0x5cd0e0);
const BLOSSOM: Color = Color::hex(0xff8a9a);

#[derive(Clone, Copy)]
pub enum Speaker {
    Fox,
    Slime,
}

#[derive(Clone, Copy)]
pub enum Mood {
    Calm,
    Singing,
    Shivering,
}

pub struct Page {
    /// The number of the speech that it is a part of.
    pub speech: usize,
    pub speaker: Speaker,
    pub text: TextLayout,
    /// By span.
    pub moods: Vec<Mood>,
}

pub fn pages(coin: Sprite, room: Size) -> Vec<Page> {
    use Mood::{Calm, Shivering, Singing};
    let plain = |string| (Span::new(string), Calm);
    let colored = |string, color, mood| (Span::new(string).color(color), mood);
    let speeches: [(Speaker, &[(Span, Mood)]); 4] = [
        (
            Speaker::Slime,
            &[
                plain("“The way to the "),
                colored("Moonlit Lake", WATER, Singing),
                plain("? That’s easy — but it’ll cost you "),
                (Span::sprite(coin), Calm),
                colored("3 coins", GOLD, Calm),
                plain(". A slime has to eat…”"),
            ],
        ),
        (
            Speaker::Fox,
            &[
                plain("“Three? But I’ve come all this way, and I’m "),
                colored("f-f-freezing", WATER, Shivering),
                plain("!”"),
            ],
        ),
        (
            Speaker::Slime,
            &[
                plain("“Oh, very well. Go → past the "),
                colored("cherry tree", BLOSSOM, Calm),
                plain(
                    ", under the old arch, and ↓ the steps behind the waterfall. Don’t wake the bats, \
                 don’t drink from the second well, and whatever you do, don’t tell anyone that I \
                 told you for nothing.”",
                ),
            ],
        ),
        (
            Speaker::Fox,
            &[
                colored("“Thank you! ", GOLD, Singing),
                plain("Děkuji! Dziękuję! Teşekkürler! Ευχαριστώ! Спасибо! Дякую!”"),
            ],
        ),
    ];
    let mut pages = Vec::new();
    for (speech, (speaker, parts)) in speeches.into_iter().enumerate() {
        let (spans, moods): (Vec<_>, Vec<_>) = parts.iter().copied().unzip();
        let whole = Text::spans(&spans).color(CREAM).shadow(INK).wrap(room.width).layout();
        let page = |text| Page { speech, speaker, text, moods: moods.clone() };
        pages.extend(whole.pages(room.height).into_iter().map(page));
    }
    pages
}
