//! The `tiers` command.

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments, _: &crate::arguments::Options) -> anyhow::Result<()> {
    anyhow::bail!("tiers is not built yet")
}
