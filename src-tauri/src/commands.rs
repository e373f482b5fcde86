//! The calls that the UI can make. `ui/src/bindings.ts` is generated from them.

use std::path::PathBuf;

use tauri::{AppHandle, Manager, State, Theme};
use tauri_specta::{Builder, ErrorHandlingMode, collect_commands, collect_events};
use twiner_app::{
    CollectionId, Correction, CorrectionId, ExplainedSegment, Failure, ImportId, LabelType,
    LabelTypeId, Method, Period, Progress, Query, SampleId, SkippedRow, SourceId, SourceKind,
    TwinerSettings,
    analysis::{self, AnalysisStats},
    browse::{
        self, BriefEntity, EntityDetail, Overview, PostPage, ReviewItem, ShownPost, Timelines,
    },
    collections::{self, Summary},
    corrections::{self, CorrectionsReceipt, StoredCorrection},
    evaluate::{self, EvaluationQuery},
    import::{self, ImportRequest, Preview, Receipt, UndoEffect},
    jobs::{JobId, JobStatus},
    knowledge::{self, PackSources, StoredPack},
    labels::{
        self, Agreement, Draw, GUIDELINES, LabelAction, LabelImport, LabelScreen, MarkedPost,
        SampleSummary, Verdict,
    },
    learning,
    lookup::{self, LookupSetup, Service, ShownDecision},
    upkeep::{
        self,
        backups::ListedBackup,
        restore::{Restore, RestoreEffect},
    },
    watchlist::{self, Watched},
};

use crate::{
    backend::{Answer, Opened, library_folder, off_thread},
    dialogs,
    menu::Action,
    watch::{self, Changed},
};

/// Declares commands that are one call on the backend, and lists them with those of `dialogs`.
macro_rules! commands {
    ($backend:ident; $($name:ident($($argument:ident: $type:ty),*) -> $answer:ty = $call:expr;)*) => {
        $(
            #[tauri::command]
            #[specta::specta]
            async fn $name(opened: State<'_, Opened>, $($argument: $type),*) -> Answer<$answer> {
                opened.run(move |$backend| $call).await
            }
        )*

        pub fn all() -> Builder<tauri::Wry> {
            let commands = collect_commands![
                $($name,)* startup_paths, dialogs::choose_files, dialogs::export_to_file, dialogs::save_import_file,
                dialogs::export_corrections, dialogs::export_labels, dialogs::export_evaluation, dialogs::save_collection, dialogs::copy_backup,
                backups, preview_restore, restore, about, set_theme
            ];
            Builder::new()
                .commands(commands)
                .events(collect_events![Action, Changed])
                .constant("TWINER_DEFAULTS", TwinerSettings::default())
                .constant("GUIDELINES", GUIDELINES)
                .error_handling(ErrorHandlingMode::Throw)
                .disable_serde_phases()
        }
    };
}

commands! { app;
    collections() -> Vec<Summary> = collections::list(app.library());
    create_collection(name: String, timezone: String) -> CollectionId = Ok(collections::create(app.library(), &name, &timezone)?.id());
    rename_collection(collection: CollectionId, name: String) -> () = collections::rename(&app.collection(collection), &name);
    set_timezone(collection: CollectionId, timezone: String) -> () = collections::set_timezone(&app.collection(collection), &timezone);
    set_method(collection: CollectionId, method: Method) -> () = collections::set_method(&app.collection(collection), &method);
    delete_collection(collection: CollectionId) -> () = app.jobs.delete_collection(&app.collection(collection));

    open_collection(path: PathBuf) -> JobId = Ok(app.jobs.open_bundle(path));
    back_up() -> PathBuf = upkeep::backups::back_up(app.library(), None);
    check(repair: bool) -> JobId = Ok(app.jobs.check(repair));

    preview(request: ImportRequest) -> Preview = import::preview(app.library(), &request);
    start_import(request: Option<ImportRequest>) -> JobId = app.jobs.import(request);
    receipts(collection: CollectionId) -> Vec<Receipt> = import::receipts(&app.collection(collection));
    skipped_rows(collection: CollectionId, receipt: ImportId, limit: u32) -> Vec<SkippedRow> = import::skipped_rows(&app.collection(collection), receipt, limit);
    undo_effect(collection: CollectionId, receipt: ImportId) -> UndoEffect = import::undo_effect(&app.collection(collection), receipt);
    undo_import(collection: CollectionId, receipt: ImportId) -> JobId = app.jobs.undo_import(&app.collection(collection), receipt);

    analyze(collection: CollectionId, method: Method) -> Option<JobId> = app.jobs.analyze(&app.shown(collection), method);
    stats(collection: CollectionId) -> Vec<AnalysisStats> = analysis::stats(&app.collection(collection));
    jobs() -> Vec<JobStatus> = Ok(app.jobs.poll());
    cancel_job(job: JobId) -> () = { app.jobs.cancel(job); Ok(()) };

    overview(collection: CollectionId, query: Query, opens_latest: bool, chart_start: Option<Period>) -> Option<Overview> = browse::overview(&app.shown(collection), &query, opens_latest, chart_start);
    period_between(collection: CollectionId, query: Query, first: Option<String>, last: Option<String>) -> Period = browse::period_between(&app.collection(collection), &query, first.as_deref(), last.as_deref());
    entity(collection: CollectionId, query: Query, name: String) -> EntityDetail = browse::entity(&app.shown(collection), &query, &name);
    find_entities(collection: CollectionId, query: Query, typed: String) -> Vec<BriefEntity> = browse::find_entities(&app.shown(collection), &query, &typed);
    timelines(collection: CollectionId, query: Query) -> Timelines = browse::timelines(&app.shown(collection), &query);
    posts(collection: CollectionId, query: Query, offset: u32, count: u32) -> PostPage = browse::posts(&app.shown(collection), &query, offset, count);
    uncounted_posts(collection: CollectionId, query: Query, entity: String, offset: u32, count: u32) -> PostPage = browse::uncounted_posts(&app.shown(collection), &query, &entity, offset, count);
    review(collection: CollectionId, query: Query) -> Vec<ReviewItem> = browse::review(&app.shown(collection), &query);
    review_posts(collection: CollectionId, query: Query, yes: Correction) -> Vec<ShownPost> = browse::review_posts(&app.shown(collection), &query, &yes);
    likely_merges(collection: CollectionId, query: Query, entity: String) -> Vec<BriefEntity> = browse::likely_merges(&app.shown(collection), &query, &entity);

    samples(collection: CollectionId) -> Vec<SampleSummary> = labels::samples(&app.collection(collection));
    draw_sample(draw: Draw) -> JobId = app.jobs.draw_sample(&app.collection(draw.collection), draw);
    edit_sample(sample: SampleId, name: String, guidelines: String) -> () = labels::edit_sample(&app.holder_of(sample)?, sample, &name, &guidelines);
    delete_sample(sample: SampleId) -> () = labels::delete_sample(&app.holder_of(sample)?, sample);
    label_types(collection: CollectionId) -> Vec<LabelType> = labels::label_types(&app.collection(collection));
    save_label_type(collection: CollectionId, kind: LabelType) -> () = labels::save_label_type(&app.collection(collection), kind);
    label_screen(sample: SampleId, annotator: String, method: Method) -> LabelScreen = labels::screen(&app.holder_of(sample)?, sample, &annotator, &method);
    label(sample: SampleId, annotator: String, action: LabelAction) -> () = labels::label(&app.holder_of(sample)?, sample, &annotator, action);
    label_matches(sample: SampleId, annotator: String, name: String, kind: Option<LabelTypeId>) -> Vec<MarkedPost> = labels::label_matches(&app.holder_of(sample)?, sample, &annotator, &name, kind);
    labelled_post(sample: SampleId, annotator: String, position: u32) -> MarkedPost = labels::labelled_post(&app.holder_of(sample)?, sample, &annotator, position);
    import_labels(request: LabelImport) -> JobId = app.jobs.import_labels(request);

    agreement(sample: SampleId, first: String, second: String) -> Agreement = labels::agreement(&app.holder_of(sample)?, sample, &first, &second);
    settle(sample: SampleId, first: String, second: String, position: Option<u32>, verdict: Verdict) -> () = labels::settle(&app.holder_of(sample)?, sample, &first, &second, position, verdict);
    analyze_for_evaluation(query: EvaluationQuery) -> JobId = app.jobs.analyze_for_evaluation(&app.holder_of(query.sample)?, &query);
    evaluate(query: EvaluationQuery) -> JobId = app.jobs.evaluate(&app.holder_of(query.sample)?, query);
    experiments(query: EvaluationQuery) -> JobId = app.jobs.experiments(&app.holder_of(query.sample)?, query);
    explain(sample: SampleId, position: u32, settings: TwinerSettings) -> (String, Vec<ExplainedSegment>) = evaluate::explain(&app.holder_of(sample)?, sample, position, &settings);
    lesson(collection: CollectionId) -> Option<(u32, String)> = learning::lesson(&app.collection(collection));
    learn(collection: CollectionId, annotator: String) -> JobId = app.jobs.learn(&app.collection(collection), annotator);
    unlearn(collection: CollectionId) -> () = learning::unlearn(&app.collection(collection));

    lookup_setup() -> LookupSetup = lookup::setup(app.library());
    add_sentences(paths: Vec<PathBuf>) -> JobId = Ok(app.jobs.add_sentences(paths));
    remove_sentences(source: SourceId) -> () = lookup::remove_sentences(app.library(), source);
    set_service(kind: SourceKind, service: Service) -> () = lookup::set_service(app.library(), kind, service);
    forget_answers() -> () = lookup::forget_answers(app.library());
    set_abbreviation(short: String, long: Option<String>) -> () = lookup::set_abbreviation(app.library(), &short, long.as_deref());
    explain_lookup(text: String, method: Method) -> Vec<ShownDecision> = lookup::explain(app.library(), &text, &method, &Progress::default());

    packs() -> Vec<StoredPack> = knowledge::packs(app.library());
    add_pack(path: PathBuf) -> String = knowledge::add_pack(app.library(), &path);
    build_pack(sources: PackSources) -> JobId = Ok(app.jobs.build_pack(sources));
    set_pack(collection: CollectionId, file: Option<String>) -> () = knowledge::set_pack(&app.collection(collection), file.as_deref());

    corrections(collection: CollectionId) -> Vec<StoredCorrection> = corrections::list(&app.collection(collection));
    correct(collection: CollectionId, method: Method, correction: Correction) -> StoredCorrection = corrections::correct(&app.shown(collection), &method, correction);
    undo_correction(collection: CollectionId, id: Option<CorrectionId>) -> StoredCorrection = corrections::undo(&app.collection(collection), id);
    correct_all(collection: CollectionId, method: Method, corrections: Vec<Correction>) -> Vec<StoredCorrection> = corrections::correct_all(&app.shown(collection), &method, corrections);
    undo_corrections(collection: CollectionId, ids: Vec<CorrectionId>) -> Vec<StoredCorrection> = corrections::undo_all(&app.collection(collection), &ids);
    apply_corrections(collection: CollectionId, method: Method, path: PathBuf) -> CorrectionsReceipt = corrections::apply_file(&app.shown(collection), &method, &path);
    watchlist(collection: CollectionId, method: Method) -> Vec<Watched> = watchlist::list(&app.shown(collection), &method);
    set_watched(collection: CollectionId, method: Method, name: String, is_watched: bool) -> () = watchlist::set_watched(&app.shown(collection), &method, &name, is_watched);
}

/// The files that the program was started with, as by "Open with".
#[tauri::command]
#[specta::specta]
fn startup_paths() -> Vec<PathBuf> {
    std::env::args_os().skip(1).map(PathBuf::from).collect()
}

/// This, `preview_restore` and `restore` also work when the library cannot be opened.
#[tauri::command]
#[specta::specta]
async fn backups() -> Answer<Vec<ListedBackup>> {
    Ok(upkeep::backups::list(library_folder().as_deref())?)
}

#[tauri::command]
#[specta::specta]
async fn preview_restore(request: Restore) -> Answer<RestoreEffect> {
    off_thread(move || Ok(upkeep::restore::preview(library_folder().as_deref(), &request)?)).await
}

#[tauri::command]
#[specta::specta]
async fn restore(app: AppHandle, request: Restore) -> Answer<String> {
    off_thread(move || {
        let outcome = app.state::<Opened>().restore(&request);
        watch::announce_reopening(&app);
        outcome
    })
    .await
}

/// For the menu bar and the system's own controls. `None` follows the system.
#[tauri::command]
#[specta::specta]
fn set_theme(window: tauri::Window, is_dark: Option<bool>) -> Answer<()> {
    window
        .set_theme(is_dark.map(|is_dark| if is_dark { Theme::Dark } else { Theme::Light }))
        .map_err(Failure::failed)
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
        library: app.state::<Opened>().with_backend(|backend| backend.library().path().into()),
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
