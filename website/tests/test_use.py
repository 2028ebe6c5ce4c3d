"""The site as a player meets it: on a phone, from a sub-path, in two tabs, and with the host down."""

import json
import re
import shutil

import red7
from solver.game.variant import MODES
from tests.support.trees import SMALL
from website.tests.browsers import new_tab
from website.tests.host import BUILT

DEAL = "R7 G6 O4 B3 I3 V3 Y2 Y4 O3 B5"
OFFLINE = "Ready to work offline"
ENDLESS = json.dumps(
    {"position": str(red7.deal(3, mode="expert", seed=1)[0]), "nodes": 10**10, "exact": True}
)


def play_card(tab, card):
    tab.tap(f"button[data-card={card}]:enabled")
    tab.press("Play it")
    tab.press("End turn")
    tab.expect(".history", card)


def begin_match(tab):
    tab.pick(DEAL)
    tab.press("Start the round")
    play_card(tab, "O6")


def test_a_deal_is_tapped_in_while_the_engine_loads_and_then_all_works_offline(tab, host, tmp_path):
    host.engine_may_load.clear()
    tab.visit()
    tab.pick(DEAL)
    tab.press("Start the round")
    tab.expect("#loading", "Loading the engine: 0.0 of")
    host.engine_may_load.set()
    play_card(tab, "O6")
    tab.expect("#offline", OFFLINE)
    assert not tab.text("#loading:not([hidden])")

    host.go_down()
    tab.reload()
    tab.expect(".history", "O6")
    for mode in MODES:
        tab.visit("analyse", position=red7.deal(mode=mode, seed=1, seat="starter")[0])
        tab.expect("#moves:not([inert])", "%")
    tab.visit("play", position=SMALL)
    tab.press("Start")
    play_card(tab, "R7")
    tab.expect(".history", "Y6")
    tab.press("Pass")
    tab.press("Review")
    tab.expect("#summary", "Seat 2 won the round")
    (record := tmp_path / "round.txt").write_bytes(
        f"# déjà joué\n{SMALL}\nR7 Y6:I5 :O3 pass".encode("cp1252")
    )
    tab.find("[type=file]")[0].send_keys(str(record))
    tab.expect("#summary", "Seat 1 won the round")
    tab.visit("puzzles", seed=3)
    tab.expect("#message", "Your move")
    tab.visit("coach")
    tab.until(lambda: tab.text("#summary h2") and tab.find("#uploads"), "report")
    tab.visit("drills", fresh=1)
    tab.press("Show the answer")
    tab.until(lambda: tab.text("#lesson p"), "lesson")
    for screen in [link.get_attribute("data-tab") for link in tab.find("[data-tab]")]:
        tab.visit(screen)
        tab.run_with_send("await send('/page/deal', '{}')")
        tab.until(lambda: tab.text("#screen") and not tab.find("[data-state=searching]"), screen)
        assert not tab.text("#notice"), screen


def test_a_link_fetches_only_its_modes_weights_and_a_failed_fetch_is_tried_again(tab, host):
    host.drops = lambda path: "/python-" in path or "service-worker" in path
    tab.visit("analyse", position=SMALL)
    tab.expect("#notice", "The engine could not be fetched")
    host.drops = lambda path: "service-worker" in path
    tab.press("Try again")
    tab.expect("#verdict", "Seat 1 wins in 2 moves")
    assert [mode for mode in MODES if any(f"engine/{mode}-" in path for path in host.served)] == ["basic"]


def test_a_search_gives_way_to_a_tap_and_stops_when_it_is_dropped(tab, host):
    tab.visit()
    tab.expect("#offline", OFFLINE)
    tab.run("Worker.prototype.terminate = () => faults.push('the search did not stop by itself')")
    script = """
      const [visit, pause] = [new AbortController(), () => new Promise((done) => setTimeout(done, 1000))];
      let outcome = "searching";
      const search = send("/api/solve", arguments[0], visit.signal).catch((error) => error.name);
      search.then(() => (outcome = "ended"));
      await pause();
      const { status } = await send("/page/deal", "{}");
      await pause();
      const meanwhile = outcome;
      visit.abort();
      return [status, meanwhile, await search];
    """
    assert tab.run_with_send(script, ENDLESS) == [200, "searching", "AbortError"]


def test_a_write_that_another_tab_overtook_is_refused_and_a_broken_worker_is_replaced(tab, host):
    host.drops = lambda path: "service-worker" in path
    tab.before_each_page(
        """() => {
          const { postMessage } = Worker.prototype;
          Worker.prototype.postMessage = function (...parts) {
            postMessage.apply(this, parts);
            queueMicrotask(() => window.meanwhile?.(this));
          };
        }"""
    )
    tab.visit()
    script = """
      const { game, version } = JSON.parse((await send("/page/play/start", arguments[0])).text);
      const move = () => send("/page/play/move", JSON.stringify({ game, version, move: "R7" }));
      window.meanwhile = (worker) => worker.dispatchEvent(new ErrorEvent("error"));
      const broken = await move().catch((error) => error.message);
      window.meanwhile = null;
      await send("/page/play/show", JSON.stringify({ game }));
      const { target } = await new Promise((done) => (indexedDB.open("red7").onsuccess = done));
      window.meanwhile = () => {
        const table = target.result.transaction("documents", "readwrite").objectStore("documents");
        table.get(["play", game]).onsuccess = (found) => table.put({ ...found.target.result, version: 9 });
      };
      return [broken, (await move()).status];
    """
    broken, status = tab.run_with_send(script, json.dumps({"position": SMALL}))
    assert "The engine stopped" in broken and status == 409


def test_two_tabs_keep_each_others_games_which_outlast_an_update_and_an_export(
    driver, tab, host, tmp_path, downloads
):
    tab.visit()
    begin_match(tab)
    tab.expect("#offline", OFFLINE)
    with new_tab(driver, host) as other:
        other.visit()
        play_card(other, "V7")
        tab.press("Pass")
        tab.expect("#notice", "had moved on")
        tab.expect(".history", "V7")
        start_games = """
          window.started = Promise.all([1, 2, 3, 4, 5].map(() => send("/page/play/start", "{}")));
        """
        for each in (tab, other):
            each.run_with_send(start_games)
        for each in (tab, other):
            each.run("return window.started")

        host.folder, version = another_release(tmp_path)
        other.run("return navigator.serviceWorker.ready.then((found) => found.update()).then(() => null)")
        other.press("Update")
        for each in (tab, other):
            each.until(lambda each=each: each.find(f"script[src*='{version}']"), "new release")
            each.expect(".history", "V7")
    assert tab.run("return caches.keys()") == [f"red7 {host.address} {version}"]

    tab.visit("games")
    tab.press("Export everything")
    export = downloads / "red7-games.json"
    tab.until(lambda: export.exists() and export.stat().st_size, "download")
    assert len(json.loads(export.read_text())["documents"]) == 11
    tab.run("return new Promise((done) => (indexedDB.deleteDatabase('red7').onsuccess = () => done()))")
    tab.reload()
    tab.expect("#games", "No games yet")
    tab.find("[type=file]")[0].send_keys(str(export.rename(tmp_path / export.name)))
    tab.until(lambda: len(tab.find("#games .game")) == 11, "imported games")
    tab.visit("table")
    tab.expect(".history", "V7")


def another_release(parent):
    folder, new = parent / "site", "0123456789ab"
    shutil.copytree(BUILT, folder)
    (static,) = folder.glob("static-*")
    static.rename(folder / f"static-{new}")
    for file in (folder / "index.html", folder / "service-worker.js"):
        file.write_text(re.sub(static.name.removeprefix("static-"), new, file.read_text("utf-8")), "utf-8")
    return folder, new


def test_no_large_library_has_crept_in():
    sizes = {file.name: file.stat().st_size for file in BUILT.rglob("*") if file.is_file()}
    assert sum(sizes.values()) < 16e6, sorted(sizes, key=sizes.get)[-5:]


def test_a_browser_that_cannot_run_it_says_so(tab, host):
    tab.before_each_page("() => { window.WebAssembly.validate = () => false; }")
    tab.visit()
    tab.expect("#unsupported", "This browser cannot run the Red7 engine")
    assert not any(path.startswith("engine/") for path in host.served)
