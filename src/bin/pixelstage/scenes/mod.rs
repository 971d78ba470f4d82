//! The demo's scenes.

mod board;
mod cave;
pub mod kit;
mod scene;
mod shmup;
mod talk;
mod testcard;
mod world;

use std::path::PathBuf;

use pixelstage::{Context, Error, Policy, Size};

pub use scene::Scene;
pub use testcard::multiplier;

type MakeScene = dyn Fn(&mut Context<'_>) -> Result<Box<dyn Scene>, Error>;

/// A way to make a scene, once for each screen that it is shown on.
pub struct Source {
    /// The policy unless flags say otherwise.
    pub policy: Policy,
    /// Every file that it reads, which no output may replace.
    pub files: Vec<PathBuf>,
    /// The screenshot's size unless flags name a screen.
    pub screen: Size,
    pub make: Box<MakeScene>,
}

impl Source {
    pub const SCREEN: Size = Size::new(1280, 720);

    fn new<S: Scene + 'static>(
        policy: Policy,
        make: fn(&mut Context<'_>) -> Result<S, Error>,
    ) -> Self {
        Self {
            policy,
            files: Vec::new(),
            screen: Self::SCREEN,
            make: Box::new(move |context| Ok(Box::new(make(context)?))),
        }
    }
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum SceneName {
    /// A scrolling tile world with a fox to steer
    #[default]
    World,
    /// A torch in a cave: light, shadows, a reflection and materials
    Cave,
    /// A dialogue: portraits, coloured words, icons, pages and a reveal
    Talk,
    /// A shooter on a fixed stage, with scenery and controls in the margins
    Shmup,
    /// A puzzle that reflows, played with keys or the pointer
    Board,
    /// Patterns that make any scaling fault visible
    Testcard,
}

impl SceneName {
    pub fn source(self) -> Source {
        match self {
            Self::World => Source::new(world::policy(), world::World::new),
            Self::Cave => Source::new(cave::policy(), cave::Cave::new),
            Self::Talk => Source::new(talk::policy(), talk::Talk::new),
            Self::Shmup => Source::new(shmup::policy(), shmup::Shmup::new),
            Self::Board => Source::new(board::policy(), board::Board::new),
            Self::Testcard => Source::new(Policy::default(), testcard::TestCard::new),
        }
    }
}
