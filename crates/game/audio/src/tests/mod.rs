mod content;
mod measure;
mod mixing;
mod plugin;
mod support;
