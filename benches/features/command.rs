//! Each command as a whole process.

use std::{
    fs::{self, File},
    path::Path,
    process::Command,
};

/// In order: a later one may read the output of an earlier one, which is in a file of its name.
const STEPS: [(&str, &str); 26] = [
    ("import", "import POSTS -c c"),
    ("analyze", "analyze -c c"),
    ("rank", "rank -c c --format json"),
    ("rank-rising", "rank -c c --by rise"),
    ("rank-central", "rank -c c --by central"),
    ("entity", "entity NAME -c c"),
    ("review", "review -c c"),
    ("search", "posts -c c --search police"),
    ("posts", "posts -c c"),
    ("stats", "stats -c c"),
    ("correct", "correct -c c type NAME MISC"),
    ("report", "export report report.html -c c"),
    ("mentions", "export mentions mentions.csv -c c"),
    ("draw", "labels draw s -c c --size 300"),
    ("import-labels", "labels import labels -c c -a model"),
    ("evaluate", "evaluate -c c -a model --all"),
    ("learn", "learn -c c -a model"),
    ("twiner", "analyze -c c --method twiner"),
    ("paper", "analyze -c c --paper"),
    ("sentences", "sentences add texts"),
    ("tag", "tag first"),
    ("tag-lookup", "tag first --method lookup"),
    ("check", "check"),
    ("backup", "backup"),
    ("save", "collections save c c.twiner"),
    ("open", "collections open c.twiner"),
];
/// `tag` reads at most this many posts, and the index of sentences is filled with them.
const FIRST_POSTS: usize = 50_000;

pub fn time_all(posts: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let records = |name: &str, most: usize| -> Vec<serde_json::Value> {
        let all = serde_json::Deserializer::from_reader(std::io::BufReader::new(
            File::open(path(name)).unwrap(),
        ));
        all.into_iter().take(most).map(Result::unwrap).collect()
    };
    let run = |step: &str, arguments: &str| {
        let word = |word: &str| match word {
            "POSTS" => posts.display().to_string(),
            "NAME" => records("rank", 1)[0]["name"].as_str().unwrap().into(),
            _ => word.into(),
        };
        let mut command = Command::new("time");
        command.args([
            "-o",
            "usage",
            "-f",
            "%e %U %S %M",
            &std::env::var("TWINER_COMMAND").unwrap(),
        ]);
        command
            .args(arguments.split(' ').map(word))
            .current_dir(&folder)
            .env("TWINER_LIBRARY", "library");
        let outcome = command.stdout(File::create(path(step)).unwrap()).output().expect("GNU time");
        assert!(
            outcome.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&outcome.stderr)
        );
        let usage = fs::read_to_string(path("usage")).unwrap();
        usage.split_whitespace().map(|number| number.parse().unwrap()).collect::<Vec<f64>>()
    };
    let write = |name: &str, lines: Vec<String>| fs::write(path(name), lines.join("\n")).unwrap();
    for (step, arguments) in STEPS {
        let usage = run(step, arguments);
        println!(
            "  twiner {step:24} {:8.2} s {:8.2} CPU-s {:6.0} MB",
            usage[0],
            usage[1] + usage[2],
            usage[3] / 1024.0
        );
        if step == "posts" {
            let first = records("posts", FIRST_POSTS);
            write("first", first.iter().map(ToString::to_string).collect());
            write(
                "texts",
                first.iter().map(|post| format!("{}\n", post["text"].as_str().unwrap())).collect(),
            );
        } else if step == "draw" {
            run("drawn", "labels export -c c --format sample");
            let mut drawn = records("drawn", usize::MAX).split_off(1);
            write("drawn", drawn.iter().map(ToString::to_string).collect());
            run("tagged", "tag drawn");
            for (post, tagged) in drawn.iter_mut().zip(records("tagged", usize::MAX)) {
                *post = serde_json::json!({"text": post["text"], "entities": tagged["entities"]});
            }
            write("labels", drawn.iter().map(ToString::to_string).collect());
        }
    }
}
