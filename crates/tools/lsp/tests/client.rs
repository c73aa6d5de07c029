//! An editor's side of the conversation, with a server on another thread and a mod in a folder of its own.

use farhaul_content::Sources;
use farhaul_lsp::Server;
use lsp_types::Url;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, PipeReader, PipeWriter, Read, Write, pipe};
use std::path::PathBuf;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

/// Its clones share what has been checked, which spares each test the base game's planets.
pub static SOURCES: LazyLock<Sources> = LazyLock::new(|| Sources::default().with_base(checkout()));

pub fn checkout() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).unwrap().into()
}

pub struct Client {
    /// The mod's folder, which is alone in another.
    pub folder: PathBuf,
    to_server: PipeWriter,
    from_server: BufReader<PipeReader>,
    /// The latest for each file.
    pub diagnostics: BTreeMap<String, Vec<Value>>,
    pub texts: BTreeMap<String, String>,
}

/// The line and the UTF-16 unit at the end of some text.
pub fn end_of(text: &str) -> Value {
    json!({"line": text.matches('\n').count(), "character": text.rsplit('\n').next().unwrap().encode_utf16().count()})
}

/// A text with some of the protocol's edits made.
pub fn edited(text: &str, edits: &Value) -> String {
    let offset = |position: &Value| {
        (0..=text.len()).find(|&at| text.is_char_boundary(at) && end_of(&text[..at]) == *position).unwrap()
    };
    let mut edits = Vec::from_iter(
        edits.as_array().unwrap().iter().map(|it| (offset(&it["range"]["start"]), offset(&it["range"]["end"]), it)),
    );
    edits.sort_by_key(|(start, ..)| std::cmp::Reverse(*start));
    let mut text = text.to_owned();
    edits.into_iter().for_each(|(start, end, edit)| text.replace_range(start..end, edit["newText"].as_str().unwrap()));
    text
}

impl Client {
    /// One that has not yet said anything.
    pub fn silent(files: &[(&str, &str)]) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name = format!("farhaul lsp é-{}-{}/mine", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let ((input, to_server), (from_server, output)) = (pipe().unwrap(), pipe().unwrap());
        std::thread::spawn(move || Server::new(SOURCES.clone()).serve(BufReader::new(input), output));
        let (folder, from_server) = (std::env::temp_dir().join(name), BufReader::new(from_server));
        let client = Self { folder, to_server, from_server, diagnostics: BTreeMap::new(), texts: BTreeMap::new() };
        [("mod.ron", r#"(name: "Test")"#)].iter().chain(files).for_each(|(path, text)| client.write(path, text));
        client
    }

    pub fn with_mod(files: &[(&str, &str)]) -> Self {
        let mut client = Self::silent(files);
        let abilities = json!({"workspace": {"workspaceEdit": {"resourceOperations": ["rename"]}}});
        assert_eq!(
            client.ask("initialize", json!({"capabilities": abilities}))["result"]["serverInfo"]["name"],
            "farhaul"
        );
        client
    }

    pub fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.folder.join(path).parent().unwrap()).unwrap();
        fs::write(self.folder.join(path), text).unwrap();
    }

    pub fn uri(&self, path: &str) -> String {
        Url::from_file_path(self.folder.join(path)).unwrap().into()
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.to_server.write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    pub fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert!(self.from_server.read_line(&mut header).unwrap() > 0, "the server has gone");
        }
        let mut body = vec![0; header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
        self.from_server.read_exact(&mut body).unwrap();
        let message: Value = serde_json::from_slice(&body).unwrap();
        if let Some(list) = message["params"]["diagnostics"].as_array() {
            self.diagnostics.insert(message["params"]["uri"].as_str().unwrap().into(), list.clone());
        }
        message
    }

    /// The next response.
    pub fn answer(&mut self) -> Value {
        std::iter::repeat_with(|| self.receive()).find(|message| message.get("id").is_some()).unwrap()
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(&json!({"jsonrpc": "2.0", "id": 7, "method": method, "params": params}).to_string());
        self.answer()
    }

    /// Has a file say this in the editor, without saving it. Returns the place of any `|` in it, which is taken out.
    pub fn typed(&mut self, path: &str, marked: &str) -> Value {
        let (uri, text) = (self.uri(path), marked.replace('|', ""));
        match self.texts.insert(path.into(), text.clone()) {
            Some(_) => self.tell(
                "textDocument/didChange",
                json!({"textDocument": {"uri": uri, "version": 2}, "contentChanges": [{"text": text}]}),
            ),
            None => self.tell(
                "textDocument/didOpen",
                json!({"textDocument": {"uri": uri, "languageId": "ron", "version": 1, "text": text}}),
            ),
        }
        json!({"textDocument": {"uri": uri}, "position": end_of(marked.split('|').next().unwrap())})
    }

    /// Waits until a file's diagnostics are as wanted.
    pub fn until(&mut self, path: &str, is_done: impl Fn(&[Value]) -> bool) -> Vec<Value> {
        let uri = self.uri(path);
        self.diagnostics.remove(&uri);
        while !self.diagnostics.get(&uri).is_some_and(|list| is_done(list)) {
            self.receive();
        }
        self.diagnostics[&uri].clone()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.folder.parent().unwrap());
    }
}
