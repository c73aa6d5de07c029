mod content;
mod measure;
mod mixing;
mod plugin;
mod recorded;
mod support;
