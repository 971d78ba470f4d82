//! The recipes of docs/text.md.

use pixelstage::*;

pub fn spans(draw: &mut DrawList, coin: Sprite, player: &str) {
    let gold = Color::hex(0xffd866);
    let spans = [
        player.into(),
        " found ".into(),
        Span::sprite(coin),
        Span::new("12 coins").color(gold),
        "!".into(),
    ];
    draw.text(Text::spans(&spans).wrap(88).align(Align::Center).outline(Color::BLACK), (48, 14));
}

pub fn reveal(draw: &mut DrawList, page: usize, seconds: f64) {
    let speech = Text::new("“It’s a long way down… Take the lantern, and stay off the moss.”");
    let mut pages = speech.wrap(88).shadow(Color::BLACK).layout().pages(36);
    pages[page].reveal((seconds * 30.0) as usize);
    draw.text_layout(&pages[page], (4, 8));
}

pub fn wave(draw: &mut DrawList, seconds: f64) {
    draw.text_with(Text::new("Wheeeeeeeee!").outline(Color::BLACK), (16, 20), |glyph| {
        glyph.offset.y = 4.0 * (6.0 * seconds + 0.7 * glyph.number as f64).sin();
        glyph.color = Color::rgb(255, 255 - 14 * glyph.number as u8, 120);
    });
}

pub fn caret(draw: &mut DrawList, click: WorldPoint) {
    let (name, at) = (Text::new("Zoë the Brave").layout(), WorldPoint::new(10.0, 10.0));
    let caret = name.caret(name.caret_index(click - at));
    draw.rect((6, 8, 84, 16), Color::BLACK);
    draw.text_layout(&name, at);
    draw.rect((at.x + caret.x - 1.0, at.y + caret.y, 1, caret.height), Color::hex(0xffd866));
    draw.text(
        Text::new("Potion of greater healing").wrap(80).ellipsis(1).shadow(Color::BLACK),
        (10, 30),
    );
}
