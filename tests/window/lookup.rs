use crate::demo::{PANEL, ROWS, on_the_busiest_day, open_entity};

#[test]
fn lookup_asks_for_sentences_and_shows_those_behind_a_decision() {
    let window = on_the_busiest_day();
    std::fs::write(window.path("news.txt"), "The mayor, Marisol Venn, opened the <b>new</b> pier.")
        .unwrap();
    window.click("Lookup");
    window.click("Add sentences…");
    window.click("Add files…");
    window.pick("Add sentences", &window.path("news.txt"));
    window.see("[aria-label='Indexed files']", "news.txt 1 sentence");
    window.click("Apply");
    window.see("main", "of the candidates found sentences");
    window.see(ROWS, "Marisol Venn");
    open_entity(&window, "Marisol Venn");
    window.click_at("//*[@aria-label='Look-ups']//summary");
    window.see(PANEL, "opened the <b>new</b> pier. news.txt, line 1");
}
