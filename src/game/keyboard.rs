//! The state of the keys, and what was typed since the last update.

/// A key by its place on the keyboard, named as on a US layout. Android's Back is `BrowserBack`.
pub use winit::keyboard::KeyCode as Key;

/// One step of typing. A text field takes these in order, so that `a`, Backspace and `b` within one
/// update leave `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typed {
    /// By the player's layout or input method. It is never a control character.
    Char(char),
    /// A key went down or repeated. If it gives a character too, that follows it.
    Key(Key),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Keyboard {
    pub held: Vec<Key>,
    pub pressed: Vec<Key>,
    pub released: Vec<Key>,
    pub typed: Vec<Typed>,
    pub text: String,
    pub preedit: String,
    pub caret: Option<usize>,
}

impl Keyboard {
    pub fn press(&mut self, key: Key) {
        if !self.held.contains(&key) {
            self.held.push(key);
            self.pressed.push(key);
            self.typed.push(Typed::Key(key));
        }
    }

    /// A key that was already down when the window got the focus does not repeat.
    pub fn repeat(&mut self, key: Key) {
        self.typed.extend(self.held.contains(&key).then_some(Typed::Key(key)));
    }

    pub fn release(&mut self, key: Key) {
        self.released.extend(self.held.extract_if(.., |held| *held == key));
    }

    pub fn write(&mut self, character: char) {
        if !character.is_control() {
            self.clear_preedit();
            self.text.push(character);
            self.typed.push(Typed::Char(character));
        }
    }

    pub fn clear_preedit(&mut self) {
        self.preedit.clear();
        self.caret = None;
    }

    pub fn lose_focus(&mut self) {
        self.released.append(&mut self.held);
        self.clear_preedit();
    }

    pub fn end_update(&mut self) {
        self.pressed.clear();
        self.released.clear();
        self.typed.clear();
        self.text.clear();
    }
}
