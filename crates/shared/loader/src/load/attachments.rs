//! Reads a mod's pictures, sounds, models and fonts, and gives each to the thing with its name.
//!
//! Mods that were made before such files meant anything may have them lying about. So one that cannot be used is only
//! a warning, until its mod has an error, as it does when something names what the file should have made.

use super::folder::{Listed, Role, Use};
use super::layers::{Things, WHO_WINS};
use super::memo::{Parsed, hash};
use super::origin::Origin;
use super::package::Package;
use super::parallel::in_parallel;
use crate::check::no_such;
use crate::diagnostic::Diagnostic;
use crate::limits::{COVER_BYTES, MEDIA_BYTES};
use crate::media::{MediaBytes, MediaFile};
use crate::schema::KindFormat;
use crate::syntax::Source;
use crate::value::Parser;
use farhaul_media::{Image, Unreadable};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// What a thing says if it has no RON.
const NO_FIELDS: &str = "()";

pub(super) struct Attachment {
    pub folder: &'static str,
    id: String,
    /// It stands for the thing's RON, if there is none.
    source: Arc<Source>,
    /// An error if it could not be read.
    file: Result<MediaFile, Diagnostic>,
    /// Of its bytes, and of all that it could name.
    hash: u64,
}

impl Attachment {
    fn report(&self, Unreadable { message, help, .. }: Unreadable) -> Diagnostic {
        Diagnostic::about(&self.source.path, message, help).owned_by(self.source.owner)
    }
}

/// Why a file could not be used.
pub(super) struct Refusal {
    report: Diagnostic,
    /// The id of the thing that it would have made.
    id: String,
}

/// Reads the files of the mod at `root` that are not text.
pub(super) fn read(files: &[Listed], root: &Path, owner: usize, found: &mut Vec<Diagnostic>) -> Vec<Arc<Attachment>> {
    let place = |file: &Listed| {
        file.path.strip_prefix(root).unwrap_or(&file.path).to_string_lossy().replace('\\', "/").to_lowercase()
    };
    let read = in_parallel(files, |file| {
        let bytes: Arc<[u8]> = file.stored.read(&file.path, MEDIA_BYTES)?.into();
        Ok((hash((place(file), &bytes)), bytes))
    });
    let sound = || files.iter().zip(&read).filter_map(|(file, read)| Some((file, read.as_ref().ok()?)));
    let others = Arc::new(MediaBytes::from_iter(sound().map(|(file, (_, bytes))| (place(file), bytes.clone()))));
    let all = hash(Vec::from_iter(sound().map(|(_, (hash, _))| hash)));
    let has_companions = |folder| files.iter().any(|it| it.folder == folder && it.used_as == Use::Companion);
    let may_name = BTreeMap::from_iter(
        files.chunk_by(|a, b| a.folder == b.folder).map(|run| (run[0].folder, has_companions(run[0].folder))),
    );

    let (mut attachments, mut seen) = (Vec::new(), BTreeMap::new());
    for (file, read) in files.iter().zip(&read) {
        let read: Result<_, Diagnostic> = read.clone();
        if file.used_as == Use::Companion {
            found.extend(read.err().map(Diagnostic::into_warning));
            continue;
        }
        let twin = *seen.entry((file.folder, file.id.to_lowercase())).or_insert(&file.path);
        if *twin != file.path {
            let message = format!("this has the same id as {}, so it is ignored", twin.display());
            found.push(Diagnostic::about(file.path.display(), message, "rename or remove one").into_warning());
            continue;
        }
        let own = read.as_ref().ok().map(|(hash, _)| *hash);
        let media = |(_, bytes)| MediaFile { bytes, place: place(file), others: others.clone() };
        attachments.push(Arc::new(Attachment {
            folder: file.folder,
            id: file.id.clone(),
            source: Arc::new(Source { path: file.path.display().to_string(), text: NO_FIELDS.into(), owner }),
            file: read.map(media).map_err(|error| error.owned_by(owner)),
            hash: hash((own, may_name[file.folder].then_some(all))),
        }));
    }
    attachments
}

/// The cover of a mod. It is decoded here only for its author, who names the mod.
pub(super) fn cover(file: &Listed, role: Role, found: &mut Vec<Diagnostic>) -> Option<MediaFile> {
    let checked = file.stored.read(&file.path, COVER_BYTES).and_then(|bytes| {
        let fault = (role == Role::Named).then(|| Image::decode(&bytes).err()).flatten();
        fault.map_or(Ok(bytes), |fault| Err(Diagnostic::about(file.path.display(), fault.message, fault.help)))
    });
    let bytes = checked.map_err(|error| found.push(error.into_warning())).ok()?;
    Some(MediaFile { bytes: bytes.into(), place: file.id.clone(), others: Arc::default() })
}

/// Makes a thing for each of a mod's files that has none to belong to. Returns why some could not be made.
pub(super) fn define(folder: &str, parser: Parser, package: &Package, things: &mut Things) -> Vec<Refusal> {
    let mut refusals = Vec::new();
    for attachment in package.attachments(folder) {
        let Attachment { id, source, .. } = &**attachment;
        if things.contains_key(id) || package.files(folder).iter().any(|file| file.id == *id && !file.is_patch) {
            continue;
        }
        match (parser.from_text)(source) {
            Ok(value) => drop(things.insert(id.clone(), (value, Origin::of(source.clone(), hash((folder, id)))))),
            Err(error) => {
                let message = format!("this needs `{id}.ron` beside it: {}", error.message);
                let report = attachment.report(Unreadable::new(message, error.help.unwrap_or_default()));
                refusals.push(Refusal { report, id: id.clone() });
            }
        }
    }
    refusals
}

/// Notes which thing each of a mod's files belongs to, once its RON has been laid.
pub(super) fn assign(folder: &str, package: &Package, things: &mut Things, found: &mut Vec<Diagnostic>) {
    for attachment in package.attachments(folder) {
        let Some((_, origin)) = things.get_mut(&attachment.id) else { continue };
        origin.hash = hash((origin.hash, attachment.hash));
        if let Some(lost) = origin.attachment.replace(attachment.clone()).filter(|lost| lost.source.owner != 0) {
            let message = format!("this replaces {}, from another mod", lost.source.path);
            let what = format!("{folder}/{}", attachment.id);
            found.push(attachment.report(Unreadable::new(message, WHO_WINS)).overruling(lost.source.owner, &what));
        }
    }
}

/// Decodes each thing's file into it. Returns why some could not be; a thing that was only such a file is taken out.
pub(super) fn attach(kind: &KindFormat, things: &mut Things, parsed: &mut Parsed) -> Vec<Refusal> {
    let Some(media) = kind.media else { return Vec::new() };
    let due =
        things.iter().filter_map(|(_, (value, origin))| Some((value.clone(), origin.hash, origin.attachment.clone()?)));
    let (due, type_id) = (Vec::from_iter(due), kind.parser.type_id);
    let outcomes = in_parallel(&due, |(value, hash, attachment)| {
        let file = attachment.file.as_ref().map_err(Diagnostic::clone)?;
        let decode = || (media.attach)(value, file).map_err(|cause| attachment.report(cause));
        parsed.recall(type_id, *hash).map_or_else(decode, Ok)
    });
    let mut refusals = Vec::new();
    for ((_, hash, attachment), outcome) in due.into_iter().zip(outcomes) {
        let Some((value, origin)) = things.get_mut(&attachment.id) else { continue };
        match outcome {
            Ok(attached) => {
                parsed.remember(type_id, hash, attached.clone());
                *value = attached;
            }
            Err(report) => {
                refusals.push(Refusal { report, id: attachment.id.clone() });
                if origin.file.text == NO_FIELDS {
                    things.remove(&attachment.id);
                }
            }
        }
    }
    refusals
}

/// Adds the reports of files that could not be used, each with the noun of its kind. One is an error if its mod has any,
/// or in place of the errors for naming what it should have made.
pub(super) fn report(refusals: Vec<(&str, Refusal)>, found: &mut Vec<Diagnostic>) {
    let (mut errors, mut warnings) = (Vec::new(), Vec::new());
    for (noun, Refusal { report, id }) in refusals {
        let missing = no_such(noun, &id);
        let is_needed = found.extract_if(.., |it| it.is_error() && it.message == missing).count() > 0;
        match is_needed || found.iter().any(|it| it.is_error() && it.owner == report.owner) {
            true => errors.push(report),
            false => warnings.push(report.into_warning()),
        }
    }
    found.splice(..0, errors);
    found.extend(warnings);
}
