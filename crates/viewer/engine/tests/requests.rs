//! The engine as the page calls it, built for this machine.

use queens_engine::Engine;
use serde_json::{Value, json};

fn reply(engine: &mut Engine, request: Value, file: &str) -> Value {
    serde_json::from_str(&engine.answer(format!("{request}\n{file}").as_bytes())).unwrap()
}

fn ask(engine: &mut Engine, request: Value) -> Value {
    let mut reply = reply(engine, request, "");
    assert_eq!(reply["error"], Value::Null);
    reply["ok"].take()
}

fn position(n: usize, given: Value) -> Value {
    json!({ "n": n, "piece": "queen", "given": given, "blocked": [] })
}

#[test]
fn the_last_step_has_the_figures_of_a_count() {
    let engine = &mut Engine::default();
    let about = ask(engine, json!({ "about": {} }));
    let strategies = about["strategies"].as_array().unwrap().iter();
    for about in strategies.filter(|about| about["steps"] == true && about["counts"] == true) {
        for position in [position(0, json!([])), position(5, json!([])), position(7, json!([[3, 1]]))] {
            let strategy = &about["name"];
            ask(engine, json!({ "open": { "lane": 1, "strategy": strategy, "position": position, "seed": 0 } }));
            let mut surveys = std::iter::repeat_with(|| ask(engine, json!({ "survey": { "lane": 1 } })));
            let extent = surveys.find(|extent| extent["ended"] == true).unwrap();
            let last = &ask(engine, json!({ "step": { "lane": 1, "number": extent["steps"] } }))["step"];
            let tally = ask(engine, json!({ "tally": { "strategy": strategy, "position": position } }));
            assert_eq!(tally, json!({ "nodes": last["nodes"], "solutions": last["solutions"] }), "{strategy}");
        }
    }
}

#[test]
fn completions_are_tallied_by_square_and_a_dead_end_is_traced_to_its_queen() {
    let mut completions = {
        let mut engine = Engine::default();
        move |given, placed| {
            ask(&mut engine, json!({ "completions": { "position": position(4, given), "placed": placed } }))
        }
    };
    let uses = json!([[0, 1, 1, 0], [1, 0, 0, 1], [1, 0, 0, 1], [0, 1, 1, 0]]);
    let all = completions(json!([]), json!([]));
    assert_eq!((&all["found"], &all["all"], &all["uses"]), (&json!(2), &json!(true), &uses));
    assert_eq!(ask(&mut Engine::default(), json!({ "uses": { "position": position(4, json!([])) } })), uses);
    assert_eq!(completions(json!([]), json!([[0, 1], [3, 3], [2, 0]]))["culprit"], json!([3, 3]));
    assert_eq!(completions(json!([[0, 0]]), json!([[1, 2]]))["culprit"], Value::Null);
}

#[test]
fn a_bad_request_gets_its_cause() {
    let engine = &mut Engine::default();
    let open = |strategy, n| json!({ "open": { "lane": 0, "strategy": strategy, "position": position(n, json!([])), "seed": 0 } });
    for (request, cause) in [
        (json!({ "survey": { "lane": 0 } }), "no search is open"),
        (open("split", 4), "cannot show its steps"),
        (open("bitmask", 33), "the most is 32"),
        (open("guess", 4), "no such strategy"),
        (json!({ "fly": {} }), "unknown variant"),
    ] {
        let reply = reply(engine, request, "");
        assert!(reply["error"].as_str().unwrap().contains(cause), "{reply}");
    }
}

#[test]
fn a_verdict_has_only_as_much_to_draw_as_a_page_can_draw_at_once() {
    let check = json!({ "check": {
        "position": position(32, json!([])), "size": true, "all": false, "last": false, "counts": false, "skip": []
    } });
    for (row, drawn) in [(format!("{:.<32}\n", "Q"), 12), (format!("{:Q<32}\n", ""), 1)] {
        let answer = format!("{}\n", row.repeat(32)).repeat(20);
        let verdict = &reply(&mut Engine::default(), check.clone(), &answer)["ok"];
        assert_eq!((&verdict["outcome"], &verdict["wrongInAll"]), (&json!("wrong"), &json!(20)));
        assert_eq!(verdict["wrong"].as_array().unwrap().len(), drawn);
        assert!(verdict["wrong"][0]["attacks"].as_array().unwrap().len() <= 96);
    }
}

#[test]
fn the_fewest_blocks_that_are_in_the_way_are_named() {
    // The solutions are [1, 3, 0, 2] and [2, 0, 3, 1].
    let position = json!({ "n": 4, "piece": "queen", "given": [], "blocked": [[0, 1], [1, 3], [0, 2]] });
    for (placed, squares, keeps_pieces) in [
        (json!([]), json!([[0, 2]]), true),
        (json!([[2, 0]]), json!([[0, 1], [1, 3]]), true),
        (json!([[3, 3]]), json!([[0, 2]]), false),
    ] {
        let request = json!({ "completions": { "position": position, "placed": placed } });
        let barrier = &ask(&mut Engine::default(), request)["barrier"];
        assert_eq!(barrier, &json!({ "squares": squares, "keepsPieces": keeps_pieces }));
    }
}

#[test]
fn a_log_of_placements_comes_back_with_the_board_at_its_wrong_step() {
    let log = "place 0 0\nplace 1 2\nplace 1 3\nplace 1 1\n";
    let reading = &reply(&mut Engine::default(), json!({ "replay": { "n": 4, "all": false } }), log)["ok"];
    let events = json!([[1, "place", 0, 0], [2, "place", 1, 2], [3, "remove", 1, 2], [3, "place", 1, 3]]);
    assert_eq!((&reading["outcome"], &reading["events"]), (&json!("wrong"), &events));
    let fault = ["line", "standing", "square", "attacker"].map(|field| &reading["fault"][field]);
    assert_eq!(json!(fault), json!([4, [[0, 0]], [1, 1], [0, 0]]));
}
