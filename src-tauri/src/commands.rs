//! The calls that the UI can make. `ui/src/bindings.ts` is generated from them.

use std::path::PathBuf;

use tauri::{AppHandle, Manager, State, Theme};
use tauri_specta::{Builder, ErrorHandlingMode, collect_commands, collect_events};
use twiner_app::{
    Agreement, AnalysisStats, BriefEntity, Collection, Correction, Draw, EntityDetail, Error,
    Evaluation, EvaluationQuery, Experiments, ExplainedSegment, GUIDELINES, ImportRequest,
    JobStatus, LabelAction, LabelImport, LabelReceipt, LabelScreen, LabelType, ListedBackup,
    LookupSetup, MarkedPost, Method, Overview, OverviewQuery, PackSources, PostPage, PostQuery,
    Preview, Progress, Receipt, Restore, Result, SampleSummary, Service, ShownDecision, SkippedRow,
    SourceKind, Span, StoredCorrection, StoredPack, Timelines, TwinerSettings, UndoEffect, Verdict,
    View,
};

use crate::{
    backend::{Opened, library_folder, off_thread},
    dialogs,
    menu::Action,
};

/// Declares commands that are one call on the backend, and lists them with those of `dialogs`.
macro_rules! commands {
    ($backend:ident; $($name:ident($($argument:ident: $type:ty),*) -> $answer:ty = $call:expr;)*) => {
        $(
            #[tauri::command]
            #[specta::specta]
            async fn $name(opened: State<'_, Opened>, $($argument: $type),*) -> Result<$answer> {
                opened.run(move |$backend| $call).await
            }
        )*

        pub fn all() -> Builder<tauri::Wry> {
            let commands = collect_commands![
                $($name,)* startup_paths, dialogs::choose_files, dialogs::export_to_file, dialogs::save_import_file,
                dialogs::export_labels, dialogs::export_evaluation, dialogs::save_collection, dialogs::copy_backup,
                backups, restore, about, set_theme
            ];
            Builder::new()
                .commands(commands)
                .events(collect_events![Action])
                .constant("TWINER_DEFAULTS", TwinerSettings::default())
                .constant("GUIDELINES", GUIDELINES)
                .error_handling(ErrorHandlingMode::Throw)
                .disable_serde_phases()
        }
    };
}

commands! { app;
    collections() -> Vec<Collection> = app.library.collections();
    create_collection(name: String, timezone: String) -> u32 = app.library.create_collection(&name, &timezone);
    rename_collection(collection: u32, name: String) -> () = app.library.rename_collection(collection, &name);
    set_timezone(collection: u32, timezone: String) -> () = app.library.set_timezone(collection, &timezone);
    set_method(collection: u32, method: Method) -> () = app.library.set_method(collection, &method);
    delete_collection(collection: u32) -> () = app.jobs.delete_collection(collection);

    open_collection(path: PathBuf) -> u32 = Ok(app.jobs.open_bundle(path));
    back_up() -> PathBuf = app.library.back_up(None);
    check(repair: bool) -> u32 = Ok(app.jobs.check(repair));

    preview(request: ImportRequest) -> Preview = app.library.preview(&request);
    start_import(request: Option<ImportRequest>) -> u32 = Ok(app.jobs.import(request));
    receipts(collection: u32) -> Vec<Receipt> = app.library.receipts(collection);
    skipped_rows(collection: u32, receipt: u32, limit: u32) -> Vec<SkippedRow> = app.library.skipped_rows(collection, receipt, limit);
    undo_effect(collection: u32, receipt: u32) -> UndoEffect = app.library.undo_effect(collection, receipt);
    undo_import(collection: u32, receipt: u32) -> u32 = app.jobs.undo_import(collection, receipt);

    analyze(collection: u32, method: Method) -> Option<u32> = app.jobs.analyze(collection, method);
    stats(collection: u32) -> Vec<AnalysisStats> = app.library.stats(collection);
    jobs() -> Vec<JobStatus> = Ok(app.jobs.poll());
    cancel_job(job: u32) -> () = { app.jobs.cancel(job); Ok(()) };

    overview(query: OverviewQuery) -> Option<Overview> = app.library.overview(&query);
    entity(view: View, span: Span, name: String) -> EntityDetail = app.library.entity(&view, &span, &name);
    find_entities(view: View, typed: String) -> Vec<BriefEntity> = app.library.find_entities(&view, &typed);
    timelines(view: View, span: Span, names: Vec<String>) -> Timelines = app.library.timelines(&view, &span, &names);
    posts(query: PostQuery, offset: u32, count: u32) -> PostPage = app.library.posts(&query, offset, count);

    samples(collection: u32) -> Vec<SampleSummary> = app.library.samples(collection);
    draw_sample(draw: Draw) -> u32 = app.jobs.draw_sample(draw);
    edit_sample(sample: u32, name: String, guidelines: String) -> () = app.library.edit_sample(sample, &name, &guidelines);
    delete_sample(sample: u32) -> () = app.library.delete_sample(sample);
    label_types(collection: u32) -> Vec<LabelType> = app.library.label_types(collection);
    save_label_type(collection: u32, kind: LabelType) -> () = app.library.save_label_type(collection, kind);
    label_screen(sample: u32, annotator: String, method: Method) -> LabelScreen = app.library.label_screen(sample, &annotator, &method);
    label(sample: u32, annotator: String, action: LabelAction) -> () = app.library.label(sample, &annotator, action);
    label_matches(sample: u32, annotator: String, name: String, kind: Option<u32>) -> Vec<MarkedPost> = app.library.label_matches(sample, &annotator, &name, kind);
    labelled_post(sample: u32, annotator: String, position: u32) -> MarkedPost = app.library.labelled_post(sample, &annotator, position);
    import_labels(request: LabelImport) -> LabelReceipt = app.library.import_labels(&request, &Progress::default());

    agreement(sample: u32, first: String, second: String) -> Agreement = app.library.agreement(sample, &first, &second);
    settle(sample: u32, first: String, second: String, position: Option<u32>, verdict: Verdict) -> () = app.library.settle(sample, &first, &second, position, verdict);
    analyze_for_evaluation(query: EvaluationQuery) -> u32 = app.jobs.analyze_for_evaluation(&query);
    evaluate(query: EvaluationQuery) -> Evaluation = app.library.evaluate(&query, &Progress::default());
    experiments(query: EvaluationQuery) -> Experiments = app.library.experiments(&query, &Progress::default());
    explain(sample: u32, position: u32, settings: TwinerSettings) -> (String, Vec<ExplainedSegment>) = app.library.explain(sample, position, &settings);
    lesson(collection: u32) -> Option<(u32, String)> = app.library.lesson(collection);
    learn(collection: u32, annotator: String) -> u32 = app.jobs.learn(collection, annotator);
    unlearn(collection: u32) -> () = app.library.unlearn(collection);

    lookup_setup() -> LookupSetup = app.library.lookup_setup();
    add_sentences(paths: Vec<PathBuf>) -> u32 = Ok(app.jobs.add_sentences(paths));
    remove_sentences(source: u32) -> () = app.library.remove_sentences(source);
    set_service(kind: SourceKind, service: Service) -> () = app.library.set_service(kind, service);
    forget_answers() -> () = app.library.forget_answers();
    set_abbreviation(short: String, long: Option<String>) -> () = app.library.set_abbreviation(&short, long.as_deref());
    explain_lookup(text: String, method: Method) -> Vec<ShownDecision> = app.library.explain_lookup(&text, &method, &Progress::default());

    packs() -> Vec<StoredPack> = app.library.packs();
    add_pack(path: PathBuf) -> String = app.library.add_pack(&path);
    build_pack(sources: PackSources) -> u32 = Ok(app.jobs.build_pack(sources));
    set_pack(collection: u32, file: Option<String>) -> () = app.library.set_pack(collection, file.as_deref());

    corrections(collection: u32) -> Vec<StoredCorrection> = app.library.corrections(collection);
    correct(collection: u32, method: Method, correction: Correction) -> StoredCorrection = app.library.correct(collection, &method, correction);
    undo_correction(collection: u32, id: Option<u32>) -> StoredCorrection = app.library.undo_correction(collection, id);
    watchlist(collection: u32) -> Vec<String> = app.library.watchlist(collection);
    set_watched(collection: u32, method: Method, name: String, is_watched: bool) -> () = app.library.set_watched(collection, &method, &name, is_watched);
}

/// The files that the program was started with, as by "Open with".
#[tauri::command]
#[specta::specta]
fn startup_paths() -> Vec<PathBuf> {
    std::env::args_os().skip(1).map(PathBuf::from).collect()
}

/// This and `restore` also work when the library cannot be opened.
#[tauri::command]
#[specta::specta]
async fn backups() -> Result<Vec<ListedBackup>> {
    twiner_app::backups(library_folder().as_deref())
}

#[tauri::command]
#[specta::specta]
async fn restore(app: AppHandle, request: Restore) -> Result<String> {
    off_thread(move || app.state::<Opened>().restore(&request)).await
}

/// For the menu bar and the system's own controls. `None` follows the system.
#[tauri::command]
#[specta::specta]
fn set_theme(window: tauri::Window, is_dark: Option<bool>) -> Result<()> {
    window
        .set_theme(is_dark.map(|is_dark| if is_dark { Theme::Dark } else { Theme::Light }))
        .map_err(Error::failed)
}

#[derive(serde::Serialize, specta::Type)]
struct About {
    version: String,
    library: Option<PathBuf>,
    logs: Option<PathBuf>,
}

#[tauri::command]
#[specta::specta]
async fn about(app: AppHandle) -> About {
    About {
        version: app.package_info().version.to_string(),
        library: app.state::<Opened>().with_library(|library| library.folder().into()),
        logs: app.path().app_log_dir().ok(),
    }
}

#[cfg(test)]
mod tests {
    /// Rewrites the bindings, and fails if that changed them. They are committed because the UI
    /// is built before this crate.
    #[test]
    fn the_bindings_are_current() {
        let folder = tempfile::tempdir().unwrap();
        let (fresh, committed) = (folder.path().join("bindings.ts"), "ui/src/bindings.ts");
        super::all().export(specta_typescript::Typescript::default(), &fresh).unwrap();
        if std::fs::read(&fresh).ok() != std::fs::read(committed).ok() {
            std::fs::copy(fresh, committed).unwrap();
            panic!("{committed} was out of date, and has been rewritten");
        }
    }
}
