// Starts `farhaul lsp` for RON files.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const server = { command: workspace.getConfiguration("farhaul").get("program"), args: ["lsp"] };
  client = new LanguageClient("farhaul", "Farhaul", server, { documentSelector: [{ scheme: "file", language: "ron" }] });
  return client.start();
};

exports.deactivate = () => client?.stop();
