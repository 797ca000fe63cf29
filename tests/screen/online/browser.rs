//! What a browser does, without one: HTTP requests, and a page's socket.

use std::io::{Read, Write};

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use super::client::{RUNTIME, Server};
use crate::terminal::{Home, TIMEOUT};

/// A server with `--web`, and its web port.
pub(super) fn serve(home: &Home, arguments: &str) -> (Server, u16) {
    let server = Server::start(home, &format!("--web 127.0.0.1:0 {arguments}"));
    super::client::wait_for("the web port", || {
        home.read("log").contains("They come in by") || home.read("log").contains("inarow invite")
    });
    (
        server,
        web_port_in(&home.read("log"), "Serving browsers on 127.0.0.1:"),
    )
}

pub(super) fn web_port_in(text: &str, before: &str) -> u16 {
    let digits = text
        .split_once(before)
        .unwrap()
        .1
        .chars()
        .take_while(char::is_ascii_digit);
    String::from_iter(digits).parse().unwrap()
}

/// The whole answer to a request such as `GET /`, with these further header lines.
pub(super) fn http(port: u16, request: &str, headers: &str) -> String {
    let host = if headers.contains("Host:") {
        String::new()
    } else {
        format!("Host: 127.0.0.1:{port}\r\n")
    };
    let mut stream = std::net::TcpStream::connect(("127.0.0.1", port)).unwrap();
    write!(
        stream,
        "{request} HTTP/1.1\r\n{host}{headers}Connection: close\r\n\r\n"
    )
    .unwrap();
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).unwrap();
    answer
        .iter()
        .map(|&byte| {
            if byte.is_ascii() {
                char::from(byte)
            } else {
                '?'
            }
        })
        .collect()
}

/// The same cookie for the same word, which must be in the secrets' alphabet.
pub(super) fn secret_of(owner: &str) -> String {
    format!("{owner:z<30}")
}

pub(super) struct Browser {
    socket: WebSocketStream<TcpStream>,
    pub(super) html: String,
    pub(super) is_final: bool,
}

impl Browser {
    /// Opens the socket at `address`, such as `/socket?page=bingo/den`. `headers` replace the usual ones.
    pub(super) async fn connect(
        port: u16,
        address: &str,
        secret: &str,
        headers: &[(&'static str, &str)],
    ) -> Result<Self, Error> {
        let mut request = format!("ws://127.0.0.1:{port}{address}").into_client_request()?;
        let (origin, cookie) = (
            format!("http://127.0.0.1:{port}"),
            format!("other=1; inarow={secret}"),
        );
        for &(name, value) in [("origin", origin.as_str()), ("cookie", &cookie)]
            .iter()
            .chain(headers)
        {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        let stream = TcpStream::connect(("127.0.0.1", port)).await?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(2048);
        let (socket, _) = client_async_with_config(request, stream, Some(config)).await?;
        Ok(Self {
            socket,
            html: String::new(),
            is_final: false,
        })
    }

    pub(super) fn open(port: u16, owner: &str, page: &str) -> Self {
        RUNTIME
            .block_on(Self::connect(
                port,
                &format!("/socket?page={page}"),
                &secret_of(owner),
                &[],
            ))
            .unwrap()
    }

    /// Takes in one frame. Returns false once the socket has closed.
    pub(super) async fn read(&mut self) -> bool {
        let Some(Ok(Message::Text(text))) = self.socket.next().await else {
            return false;
        };
        let frame: Value = serde_json::from_str(&text).unwrap();
        if let Some(parts) = frame["patch"].as_array() {
            let tokens = Vec::from_iter(self.html.split_inclusive('>'));
            let text = |part: &Value| match serde_json::from_value::<(usize, usize)>(part.clone()) {
                Ok((start, count)) => tokens[start..start + count].concat(),
                Err(_) => part.as_str().unwrap().to_owned(),
            };
            (self.html, self.is_final) =
                (parts.iter().map(text).collect(), frame["is_final"] == true);
        }
        true
    }

    pub(super) async fn sees(&mut self, text: &str) -> bool {
        let _ = tokio::time::timeout(TIMEOUT, async {
            while !self.html.contains(text) && self.read().await {}
        })
        .await;
        self.html.contains(text)
    }

    /// Reads up to a frame with `text` in it, and gives the longest frame's length. It does not keep
    /// the page, so that a benchmark's browsers leave the cores to the server.
    #[cfg(target_os = "linux")]
    pub(super) async fn skim_to(&mut self, text: &str) -> usize {
        let mut longest = 0;
        loop {
            let frame = self
                .socket
                .next()
                .await
                .unwrap()
                .unwrap()
                .into_text()
                .unwrap();
            longest = longest.max(frame.len());
            if frame.contains(text) {
                return longest;
            }
        }
    }

    pub(super) async fn clicks(&mut self, control: &str, value: &str) {
        self.socket
            .send(Message::text(json!([control, value]).to_string()))
            .await
            .unwrap();
    }

    #[track_caller]
    pub(super) fn see(&mut self, text: &str) -> &mut Self {
        assert!(
            RUNTIME.block_on(self.sees(text)),
            "no {text:?} in {}",
            self.html
        );
        self
    }

    pub(super) fn click(&mut self, control: &str, value: &str) -> &mut Self {
        RUNTIME.block_on(self.clicks(control, value));
        self
    }

    pub(super) fn send(&mut self, text: &str) -> &mut Self {
        // The server may hang up before it has read all of it.
        let _ = RUNTIME.block_on(self.socket.send(Message::text(text)));
        self
    }
}
