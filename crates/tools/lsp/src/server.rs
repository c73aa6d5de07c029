//! The conversation with an editor.

use crate::cursor::Cursor;
use crate::diagnostics::Reports;
use crate::project::{Documents, Project, root_of};
use crate::{completion, fixes, hover, navigation, positions, rename, transport};
use farhaul_content::Sources;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::request::{self as asked, Request as _};
use lsp_types::{DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams};
use lsp_types::{TextDocumentPositionParams, Url};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// Between looks at the disk, while the editor is silent.
const POLL: Duration = Duration::from_secs(1);

type Failure = (ErrorCode, String);

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

/// A language server for any number of mods.
pub struct Server {
    base: Sources,
    installed: Option<PathBuf>,
    phase: Phase,
    /// What the editor has said that it can do.
    abilities: Value,
    documents: Documents,
    /// By their folders.
    projects: BTreeMap<PathBuf, Project>,
    reports: Reports,
}

impl Server {
    /// A server over this base game. Definitions lead into it only if it is in a folder.
    pub fn new(base: Sources) -> Self {
        let (installed, abilities, documents, projects, reports) = Default::default();
        Self { base, installed, phase: Phase::Starting, abilities, documents, projects, reports }
    }

    /// With a further folder in which to look for the mods that a mod needs.
    pub fn with_installed(self, mods_folder: PathBuf) -> Self {
        Self { installed: Some(mods_folder), ..self }
    }

    /// Answers until it is told to exit, or the input ends. Returns whether it was shut down first.
    pub fn serve(mut self, mut input: impl BufRead + Send + 'static, mut output: impl Write) -> io::Result<bool> {
        let (sender, inbox) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| transport::read(&mut input)).try_for_each(|it| sender.send(it).ok())
        });
        loop {
            let first = match inbox.recv_timeout(POLL) {
                Err(RecvTimeoutError::Disconnected) => return Ok(self.phase == Phase::ShutDown),
                waited => waited.ok(),
            };
            // Only the last of a burst of edits is checked.
            let mut is_edited = false;
            for message in first.into_iter().chain(inbox.try_iter()) {
                match message {
                    Err(unreadable) => unreadable.answer(&mut output)?,
                    Ok(Message::Request(request)) => Message::from(self.answer(request)).write(&mut output)?,
                    Ok(Message::Notification(it)) if it.method == told::Exit::METHOD => {
                        return Ok(self.phase == Phase::ShutDown);
                    }
                    Ok(Message::Notification(notification)) => {
                        is_edited = true;
                        if let Err((_, cause)) = self.heed(notification) {
                            let complaint = json!({"type": lsp_types::MessageType::ERROR, "message": cause});
                            Message::from(Notification::new(told::LogMessage::METHOD.into(), complaint))
                                .write(&mut output)?;
                        }
                    }
                    Ok(Message::Response(_)) => {}
                }
            }
            if self.phase == Phase::Serving {
                self.follow();
                for report in self.reports.update(&self.projects, &self.documents, is_edited) {
                    Message::from(Notification::new(told::PublishDiagnostics::METHOD.into(), report))
                        .write(&mut output)?;
                }
            }
        }
    }

    /// Keeps a project for each mod that has a file open.
    fn follow(&mut self) {
        let roots: BTreeSet<_> = self.documents.keys().filter_map(|path| root_of(path, &self.documents)).collect();
        self.projects.retain(|root, _| roots.contains(root));
        for root in roots {
            let project =
                self.projects.entry(root.clone()).or_insert_with(|| Project::new(root, &self.base, &self.documents));
            project.follow(&self.documents, self.installed.as_deref());
        }
    }

    fn heed(&mut self, Notification { method, params }: Notification) -> Result<(), Failure> {
        match method.as_str() {
            _ if self.phase != Phase::Serving => {}
            told::DidOpenTextDocument::METHOD => {
                let document = read::<DidOpenTextDocumentParams>(params)?.text_document;
                self.documents.insert(path_of(&document.uri)?, document.text.into());
            }
            told::DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document, content_changes } = read(params)?;
                let not_open = || (ErrorCode::InvalidParams, format!("{} is not open", text_document.uri));
                let text = self.documents.get_mut(&path_of(&text_document.uri)?).ok_or_else(not_open)?;
                for change in content_changes {
                    let ends =
                        change.range.map(|range| [range.start, range.end].map(|end| positions::offset(text, end)));
                    let [start, end] = ends.unwrap_or([0, text.len()]);
                    *text = [&text[..start], &change.text, &text[end.max(start)..]].concat().into();
                }
            }
            told::DidCloseTextDocument::METHOD => {
                self.documents.remove(&path_of(&read::<DidCloseTextDocumentParams>(params)?.text_document.uri)?);
            }
            _ => {}
        }
        Ok(())
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        let crashed = |_| Err((ErrorCode::InternalError, format!("{method} failed; standard error has the cause")));
        match catch_unwind(AssertUnwindSafe(|| self.result_of(&method, params))).unwrap_or_else(crashed) {
            Ok(result) => Response::new_ok(id, result),
            Err((code, cause)) => Response::new_err(id, code as i32, cause),
        }
    }

    fn result_of(&mut self, method: &str, params: Value) -> Result<Value, Failure> {
        let can = |ability: &str| self.abilities.pointer(ability).cloned().unwrap_or_default();
        let has_snippets = can("/textDocument/completion/completionItem/snippetSupport") == true;
        let moves_files = can("/workspace/workspaceEdit/resourceOperations")
            .as_array()
            .is_some_and(|it| it.contains(&json!("rename")));
        match (self.phase, method) {
            (Phase::Starting, asked::Initialize::METHOD) => {
                (self.phase, self.abilities) =
                    (Phase::Serving, params.get("capabilities").cloned().unwrap_or_default());
                Ok(introduction())
            }
            (Phase::Starting, _) => Err((ErrorCode::ServerNotInitialized, "send `initialize` first".into())),
            (Phase::ShutDown, _) | (_, asked::Initialize::METHOD) => {
                Err((ErrorCode::InvalidRequest, format!("it is too late for `{method}`")))
            }
            (_, asked::Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (_, asked::Completion::METHOD) => self.at(params, |at| Ok(json!(completion::complete(at, has_snippets)))),
            (_, asked::HoverRequest::METHOD) => self.at(params, |at| Ok(json!(hover::hover(at)))),
            (_, asked::GotoDefinition::METHOD) => self.at(params, |at| Ok(json!(navigation::definitions(at)))),
            (_, asked::References::METHOD) => {
                let with_definition = params.pointer("/context/includeDeclaration") == Some(&json!(true));
                self.at(params, |at| Ok(json!(navigation::references(at, with_definition))))
            }
            (_, asked::PrepareRenameRequest::METHOD) => self.at(params, |at| Ok(json!(rename::prepare(at)?))),
            (_, asked::Rename::METHOD) => {
                let name = read::<lsp_types::RenameParams>(params.clone())?.new_name;
                self.at(params, |at| Ok(json!(rename::rename(at, &name, moves_files)?)))
            }
            (_, asked::CodeActionRequest::METHOD) => {
                let lsp_types::CodeActionParams { text_document: document, range, .. } = read(params)?;
                let path = path_of(&document.uri)?;
                let reports = self.reports.of(&path, self.documents.get(&path)).to_vec();
                let place = json!({"textDocument": document, "position": range.start});
                let near = reports.iter().filter(|it| {
                    it.shown.range.start.line <= range.end.line && range.start.line <= it.shown.range.end.line
                });
                self.at(place, |at| {
                    Ok(json!(Vec::from_iter(near.flat_map(|report| fixes::actions(at.file, &document.uri, report)))))
                })
            }
            _ => Err((ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
        }
    }

    /// Answers a question about a place. A file that is in no mod has no answers.
    fn at(&mut self, params: Value, answer: impl FnOnce(Cursor) -> Result<Value, String>) -> Result<Value, Failure> {
        let TextDocumentPositionParams { text_document, position } = read(params)?;
        let path = path_of(&text_document.uri)?;
        self.follow();
        let Some(project) = root_of(&path, &self.documents).and_then(|root| self.projects.get_mut(&root)) else {
            return Ok(Value::Null);
        };
        project.reindex(&self.documents);
        let Some(file) = project.file(&path) else { return Ok(Value::Null) };
        let cursor = Cursor { project, file, offset: positions::offset(&file.text, position) };
        answer(cursor).map_err(|cause| (ErrorCode::RequestFailed, cause))
    }
}

fn read<T: DeserializeOwned>(params: Value) -> Result<T, Failure> {
    serde_json::from_value(params).map_err(|cause| (ErrorCode::InvalidParams, cause.to_string()))
}

fn path_of(uri: &Url) -> Result<PathBuf, Failure> {
    let path = (uri.scheme() == "file").then(|| uri.to_file_path().ok()).flatten();
    path.ok_or_else(|| (ErrorCode::InvalidParams, format!("{uri} is not a file")))
}

fn introduction() -> Value {
    json!({
        "serverInfo": {"name": "farhaul", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "textDocumentSync": {"openClose": true, "change": lsp_types::TextDocumentSyncKind::INCREMENTAL, "save": true},
            "completionProvider": {"triggerCharacters": ["\"", "(", "[", ":"]},
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": {"prepareProvider": true},
            "codeActionProvider": {"codeActionKinds": [lsp_types::CodeActionKind::QUICKFIX]},
        },
    })
}
