//! Writes `game.js` and `game_bg.wasm` for a WebAssembly file, as `wasm-bindgen --target web` does.
//! The tool must match the locked library exactly, which a package of this workspace always does.

fn main() -> anyhow::Result<()> {
    let [_, wasm, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        anyhow::bail!("give a .wasm file and an output folder");
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(wasm)
        .out_name("game")
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
