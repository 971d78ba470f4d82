//! Serves the built page on a free port of the loopback address.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::LazyLock;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/site");

pub static ADDRESS: LazyLock<String> = LazyLock::new(|| {
    assert!(Path::new(FOLDER).join("index.html").exists(), "there is no page: run scripts/web");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            std::thread::spawn(|| answer(stream));
        }
    });
    address
});

fn answer(mut stream: TcpStream) -> io::Result<()> {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let request: String = lines.take_while(|line| !line.is_empty()).collect();
    let (file, kind) = match request.split(' ').nth(1) {
        Some("/game.js") => ("game.js", "text/javascript"),
        Some("/game_bg.wasm") => ("game_bg.wasm", "application/wasm"),
        Some(path) if path.starts_with("/plain.html") => ("plain.html", "text/html"),
        _ => ("index.html", "text/html"),
    };
    write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\n\r\n")?;
    stream.write_all(&std::fs::read(Path::new(FOLDER).join(file))?)
}
