"""dgca-kernel, driven by Jupyter's own client. notebook_test.sh has registered it."""
import base64
import os
import pathlib
import queue
import signal
import subprocess
import tempfile
import time
import unittest
import unittest.mock
from xml.etree import ElementTree

import bs4
import jupyter_kernel_test
import nbclient
import nbconvert
import nbformat
import zmq
from jupyter_client.manager import start_new_kernel
from jupyter_client.session import Session

PATIENCE = 60
jupyter_kernel_test.TIMEOUT = PATIENCE


class Protocol(jupyter_kernel_test.KernelTests):
    kernel_name, language_name, file_extension = "dgca", "lua", ".lua"
    code_hello_world = "print 'hello, world'"
    code_stderr = "io.stderr:write 'oops'"
    completion_samples = [{"text": "dgca.graph.rin", "matches": {"dgca.graph.ring"}}]
    complete_code_samples = ["1 + 1", "local x = 1\nx", "for i = 1, 2 do end", ""]
    incomplete_code_samples = ["for i = 1, 2 do", "print(1,", "1 +", "x = [[a"]
    invalid_code_samples = ["x = = 1", "end"]
    code_generate_error = "error 'no'"
    code_execute_result = [{"code": "6 * 7", "result": "42"}]
    code_display_data = [{"code": "dgca.graph.ring(3):draw()", "mime": "image/svg+xml"}]
    code_inspect_sample = "dgca.runner"


class Notebook:
    def __init__(self, *options):
        self.manager, self.client = start_new_kernel(PATIENCE, "dgca", extra_arguments=list(options))

    def close(self):
        self.client.stop_channels()
        self.manager.shutdown_kernel()

    def run(self, code, hook=lambda message: None, **options):
        """Returns the reply, and keeps the cell's outputs as pairs of a type and a content."""
        self.outputs = []

        def keep(message):
            if message["msg_type"] not in ("status", "execute_input"):
                self.outputs.append((message["msg_type"], message["content"]))
                hook(message)

        return self.client.execute_interactive(code, timeout=PATIENCE, output_hook=keep, **options)["content"]

    def result(self, code, form="text/plain"):
        reply = self.run(code)
        assert reply["status"] == "ok", reply
        return self.outputs[-1][1]["data"][form]

    def printed(self):
        return "".join(content["text"] for kind, content in self.outputs if kind == "stream")

    def ask(self, request, *arguments):
        return getattr(self.client, request)(*arguments, reply=True, timeout=PATIENCE)["content"]


class Cells(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.book = Notebook("-j", "2")
        cls.addClassCleanup(cls.book.close)

    def test_the_last_expression_is_the_result(self):
        for code, value in {
            "local g = dgca.graph.ring(5)\ng:edge_count()": "5",
            "local t = { 1, 2 }\n#t -- its length\n": "2",
            "local n = 2\nmath.max(\n  n,\n  7\n)": "7",
            "x = 5\n  - 2\nx": "3",
            "local s = [[\nprint(1)\n]]\n#s": "9",
            "local n = 0\n::again::\nn = n + 1\nif n < 3 then goto again end\nreturn n": "3",
            "local c <const> = 'local x <const>'\nc": "local x <const>",
            "1, 'a'": "1\ta",
            "x = 5; x": "5",
            "x = 6 x + 1": "7",
            "  local y = 8\n      math.abs(y)": "8",
            "x = 9; (tostring)(x) -- shown;": "9",
            "'a;'": "a;",
        }.items():
            self.assertEqual(self.book.result(code), value, code)
        for code in ("x = 1\n- 2", "6 * 7;", "math.abs(1); -- hidden", "-- nothing"):
            self.assertEqual((self.book.run(code)["status"], self.book.outputs), ("ok", []), code)

    def test_an_error_names_its_line_and_keeps_earlier_locals(self):
        reply = self.book.run("local dear = 41\n\nmisspelt(dear)")
        self.assertRegex(reply["evalue"], rf"^In\[{reply['execution_count']}\]:3: .*misspelt")
        self.assertEqual(self.book.result("dear + 1"), "42")
        self.assertEqual(self.book.run("error(setmetatable({}, { __tostring = error }))")["status"], "error")

    def test_a_cell_that_is_run_again_changes_its_locals_for_everyone(self):
        self.book.run("local function size() return #runner:run(dgca.zoo.cube.rule, dgca.zoo.cube.seed):sizes() end")
        for steps in (1, 2):
            self.book.run(f"local runner = dgca.runner {{ max_steps = {steps} }}")
            self.assertEqual(self.book.result("dgca.map(4, function() return size() end)[4]"), str(steps + 1))

    def test_an_error_quotes_its_lines(self):
        self.book.run("local function faulty(n)\n  return n .. {}\nend")
        words = self.book.run("x = 1\nfaulty(x)")["traceback"][0]
        self.assertRegex(words, r"(?s)\n    return n \.\. \{\}\n.*\n\s+faulty\(x\)")
        self.assertIn("\n    x = = 2", self.book.run("x = 1\nx = = 2")["traceback"][0])

    def test_user_expressions_are_answered(self):
        answers = self.book.run("x = 4 x + 1", user_expressions={"a": "x * 2", "b": "x()"})["user_expressions"]
        self.assertEqual((answers["a"]["data"]["text/plain"], answers["b"]["status"]), ("8", "error"))
        self.assertEqual(self.book.result("_"), "5")

    def test_exit_asks_the_console_to_leave(self):
        for code in ("exit", "quit()"):
            self.assertEqual(self.book.run(code)["payload"][0]["source"], "ask_exit")

    def test_a_request_that_cannot_be_decoded_gets_a_reply(self):
        for content in (rb'{"code": "\ud83d"}', b"{}", b"[1"):
            message = self.book.client.session.msg("execute_request")
            message["content"] = content
            self.book.client.shell_channel.send(message)
            self.assertEqual(self.book.client.get_shell_msg(timeout=PATIENCE)["content"]["ename"], "BadRequest")

    def test_several_values_are_each_shown(self):
        self.book.run("display(1, 2, dgca.graph.ring(3), { { a = 1 } })")
        forms = [min(content["data"]) for _, content in self.book.outputs]
        self.assertEqual(forms, ["text/plain", "application/pdf", "text/html"])
        self.book.run("dgca.csv.write('t.csv', { { a = 1, z = 2 } }, { columns = { 'z', 'a' } })")
        self.assertRegex(self.book.result("dgca.csv.read 't.csv'", "text/html"), r"(?s)>z<.*>a<.*>2<.*>1<")
        self.assertIn("<td>4</td>", self.book.result("dgca.csv.write('t.csv', { { 3, 4 } }) dgca.csv.read 't.csv'", "text/html"))

    def test_exit_ends_only_the_cell(self):
        self.assertEqual(self.book.run("x = 1 dgca.run_script('quickstart', { '--help' }) x = 2")["status"], "ok")
        self.assertIn("status 3", self.book.run("os.exit(3)")["evalue"])
        self.assertEqual(self.book.result("x"), "1")

    def test_cells_behind_an_error_are_not_run(self):
        for code in ("local t = dgca.clock() repeat until dgca.clock() > t + 0.3 error 'no'", "late = true"):
            self.book.client.execute(code)
        replies = [self.book.client.get_shell_msg(timeout=PATIENCE)["content"]["status"] for _ in range(2)]
        self.assertEqual((replies, self.book.result("late")), (["error", "aborted"], "nil"))

    def test_values_are_pictures(self):
        for code in (
            "dgca.graph.ring(5)",
            "dgca.zoo.twins:grow():components()",
            "dgca.transitions 'a -> ab, b -> a'",
            "dgca.plot.lines(nil, { 1, 4, 9 })",
            "s = dgca.optimiser.microbial { genome = { size = 2 } } s:run(function(x) return x[1] end, { generations = 3 })\ns",
            "s = dgca.optimiser.nsga2 { genome = { size = 2 }, goal = { 'min', 'max' } } s:tell(s:ask())\ns",
            "a = { low = 0, high = 1, cells = 4 } s = dgca.optimiser.map_elites { genome = { size = 2 }, axes = { a, a } }"
            "s:run(function(x) return { score = x[1], behaviour = x } end, { evaluations = 50 })\ns",
        ):
            self.assertTrue(ElementTree.fromstring(self.book.result(code, "image/svg+xml")).tag.endswith("svg"))
        frame = ElementTree.fromstring(self.book.result("dgca.zoo.twins:run()", "text/html")).find("iframe")
        self.assertEqual(base64.b64decode(self.book.outputs[0][1]["data"]["image/png"])[1:4], b"PNG")
        self.assertEqual(frame.get("sandbox"), "allow-scripts")
        self.assertIn("<canvas", frame.get("srcdoc"))
        self.assertEqual(base64.b64decode(self.book.result("dgca.zoo.cube:run():animate()", "image/gif"))[:3], b"GIF")
        self.assertNotIn("picture", self.book.result("dgca.analyzer.controller { task = dgca.task.cart_pole {} }"))
        self.assertIn("No picture: it is large", self.book.result("dgca.graph.ring(1e6)"))

    def test_showing_draws_no_random_number(self):
        self.book.run("dgca.seed(1) expected = math.random() dgca.seed(1) display(dgca.zoo.gun:grow())")
        self.assertEqual(self.book.result("math.random() == expected"), "true")

    def test_rows_are_a_table_and_text_stays_text(self):
        table = ElementTree.fromstring(self.book.result("{ { ['<b>'] = '<script>$x$&', n = 0.5 } }", "text/html"))
        self.assertEqual(["".join(cell.itertext()) for row in table.iter("tr") for cell in row],
                         ["", "<b>", "n", "1", "<script>$x$&", "0.5"])
        self.assertIn("1000 rows", self.book.result("dgca.map(1000, function(i) return { i = i } end)", "text/html"))
        self.assertEqual(self.book.result(r"'é\xff\0\n\"'"), 'é\ufffd\0\n"')

    def test_output_keeps_its_order_and_its_characters(self):
        self.book.run(r"print 'a' display(1) os.execute 'echo b' display(2) io.write(('€'):rep(1e5), '\xe2')")
        self.assertEqual([kind for kind, _ in self.book.outputs[:4]], ["stream", "display_data"] * 2)
        self.assertEqual(self.book.printed(), "a\nb\n" + "€" * 100000 + "\ufffd")

    def test_silent_cells_show_nothing_and_are_not_counted(self):
        count = self.book.run("")["execution_count"]
        self.assertEqual(self.book.run("print(1)\n2", silent=True)["execution_count"], count)
        self.assertEqual(self.book.outputs, [])

    def test_interrupts_stop_lua_the_engine_and_workers(self):
        self.book.run("local kept = 7")
        for work in ("while true do end", "dgca.analyzer.motifs { shuffles = 1e6 }(dgca.graph.random(300, 0.1))",
                     "dgca.map(4, function() while true do end end)",
                     "while true do pcall(function() while true do end end) end",
                     "while true do xpcall(function() while true do end end, tostring) end",
                     "coroutine.wrap(function() while true do end end)()",
                     "local function spin() coroutine.wrap(function() while true do end end)() end "
                     "while true do coroutine.resume(coroutine.create(spin)) end",
                     "for _ in coroutine.wrap(function() while true do coroutine.yield(1) end end) do end",
                     "while true do os.execute 'trap \"exit 1\" INT; sleep 0.1' end"):
            reply = self.book.run("local new = kept + 1; print 'begun' " + work, lambda _: self.book.manager.interrupt_kernel())
            self.assertEqual(reply["ename"], "Interrupt", reply)
            self.assertEqual(self.book.result("local was = new; new = nil; was"), "8")
        for _ in range(3):
            self.book.manager.interrupt_kernel()  # with nothing to stop
        self.book.ask("kernel_info")
        self.assertEqual(self.book.result("kept"), "7")

    def test_coroutines_work_as_in_a_script(self):
        cell = "local f = coroutine.wrap(function(a) return coroutine.yield(a, nil) end) f(1)"
        self.assertEqual(self.book.result(cell), "1\tnil")
        self.assertEqual(self.book.result("f(2, 3)"), "2\t3")
        self.assertIn("dead coroutine", self.book.run("f()")["evalue"])
        self.assertEqual(self.book.result("coroutine.resume(coroutine.create(error), 'no', 0)"), "false\tno")
        self.assertIn("coroutine expected", self.book.run("coroutine.resume(1)")["evalue"].replace("thread", "coroutine"))

    def test_workers_print_and_draw_under_a_progress_bar(self):
        self.book.run("""dgca.map(30, function(i)
            local start = dgca.clock()
            repeat until dgca.clock() > start + 0.1
            if i % 10 == 0 then print(i) dgca.graph.ring(i):draw() end
        end, { progress = "<i>" })""")
        self.assertEqual(sorted(self.book.printed().split()), ["10", "20", "30"])
        forms = [content["data"] for kind, content in self.book.outputs if kind != "stream"]
        self.assertEqual(sum("image/svg+xml" in form for form in forms), 3)
        bars = [form["text/html"] for form in forms if "text/html" in form]
        self.assertRegex(bars[0], "<progress value.*&lt;i&gt;")
        self.assertEqual(bs4.BeautifulSoup(bars[-1], "html.parser").get_text(), "")
        outputs = [nbformat.v4.new_output("display_data", {"text/html": bars[-1]})]
        finished = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=outputs)])
        self.assertNotIn("<progress", nbconvert.HTMLExporter(sanitize_html=True).from_notebook_node(finished)[0])
        self.assertEqual(self.book.result("dgca.workers()"), "2")

    def test_values_displayed_in_a_map_keep_their_order(self):
        self.book.run("dgca.map(6, function(i) print(i) display(i % 2 == 0 and dgca.graph.ring(i) or -i) end);")
        shown = [content.get("text") or content["data"]["text/plain"] for _, content in self.book.outputs]
        graphs = [f"graph: {i} nodes, {i} edges" for i in (2, 4, 6)]
        expected = ["1", "-1", "2", graphs[0], "3", "-3", "4", graphs[1], "5", "-5", "6", graphs[2]]
        self.assertEqual([text.strip() for text in shown if text.strip()], expected)

    def test_the_memory_limit_leaves_the_kernel_answering(self):
        reply = self.book.run("held = dgca.graph.ring(1e5) dgca.memory_limit(1) dgca.graph.ring(1e5)")
        self.assertIn("memory", reply["evalue"])
        self.assertEqual(self.book.result("dgca.memory_limit(4096)"), "4096")

    def test_a_cell_that_spoils_a_standard_name_breaks_nothing(self):
        for name in ("type", "table", "next", "load", "debug", "string", "pairs"):
            self.book.run(f"spare, {name} = {name}, 1")
            self.assertIn("<svg", self.book.result("dgca.graph.ring(3)", "image/svg+xml"), name)
            self.book.run(f"{name} = spare")

    def test_completion_and_help_know_the_notebook_s_values(self):
        self.book.run("local grown = dgca.zoo.twins:run()")
        reply = self.book.ask("complete", "'é€' ..grown.final:edge_c + 1", 25)
        self.assertEqual((reply["matches"], reply["cursor_start"]), (["grown.final:edge_count"], 7))
        for code, cursor, words in (("grown:step()", 8, "Run:step"), ("grown.period", 12, "attractor"),
                                    ("dgca.graph.ring(f(3), ", 22, "dgca.graph.ring("), ("{ leak = 1", 4, "reservoir")):
            self.assertIn(words, self.book.ask("inspect", code, cursor)["data"]["text/plain"])
        self.book.run("local rate = 0.25")
        for code, words in (("rate", "rate: float\n0.25"), ("table.sort(", "Sorts in place"),
                            ("dgca.runner { max_steps", "^max_steps")):
            self.assertRegex(self.book.ask("inspect", code, len(code))["data"]["text/plain"], words)
        pathlib.Path("é.csv").touch()
        reply = self.book.ask("complete", "dgca.csv.read 'é", 16)
        self.assertEqual((reply["matches"], reply["cursor_start"]), (["é.csv"], 15))
        self.book.run("grown:step?")
        self.assertIn("Run:step", self.book.printed())

    def test_only_fresh_messages_with_the_right_signature_are_run(self):
        info = self.book.manager.get_connection_info()
        with zmq.Context() as context, context.socket(zmq.DEALER) as shell:
            shell.connect(f"tcp://{info['ip']}:{info['shell_port']}")

            def frames(key, code):
                session = Session(key=key)
                return session.serialize(session.msg("execute_request", {"code": code}))

            once = frames(info["key"], "runs = (runs or 0) + 1")
            for message in (frames(b"wrong", "runs = 10"), frames(b"", "runs = 20"), [b"noise"] * 30, once[:-1],
                            once, once, frames(info["key"], "")):
                shell.send_multipart(message)
            for _ in range(2):
                self.assertTrue(shell.poll(PATIENCE * 1000) and shell.recv_multipart())
        self.assertEqual(self.book.result("runs"), "1")

    @unittest.skipUnless(os.path.exists("/proc/net/tcp"), "needs Linux")
    def test_it_listens_only_where_its_file_says(self):
        folder = f"/proc/{self.book.manager.provisioner.pid}/fd"
        own = {os.readlink(f"{folder}/{name}") for name in os.listdir(folder)}
        with open("/proc/net/tcp") as table:
            sockets = [line.split() for line in table]
        listening = {s[1] for s in sockets if s[3] == "0A" and f"socket:[{s[9]}]" in own}
        self.assertEqual(listening, {f"0100007F:{port:04X}" for port in self.book.manager.ports})


class Tour(unittest.TestCase):
    def test_every_cell_runs_and_shows_what_it_should(self):
        tour = nbformat.read(pathlib.Path(__file__).parents[3] / "docs/tour.ipynb", as_version=4)
        nbformat.validate(nbclient.execute(tour, timeout=PATIENCE))
        last = [cell.outputs[-1] for cell in tour.cells if cell.cell_type == "code" and cell.outputs]
        forms = [min(output.get("data", ["printed"])) for output in last]
        picture, page = "application/pdf", "text/html"
        self.assertEqual(forms, [picture, page, picture, picture, page, picture, picture, "printed"])
        self.check_exports(tour)

    def check_exports(self, tour):
        exported = nbconvert.HTMLExporter(sanitize_html=True).from_notebook_node(tour)[0]
        page = bs4.BeautifulSoup(exported, "html.parser").body
        for hidden in page.select(".lm-Widget.lm-mod-hidden"):
            hidden.decompose()
        self.assertEqual(len(page.select(".jp-RenderedSVG")), 6)
        self.assertTrue(page.select("td"))
        self.assertNotRegex(page.get_text(), r"</?(iframe|script|t[hrd])\b")
        converter = "nbconvert.preprocessors.SVG2PDFPreprocessor.convert_figure"
        with unittest.mock.patch(converter, side_effect=AssertionError("LaTeX needs Inkscape")):
            nbconvert.preprocessors.SVG2PDFPreprocessor().preprocess(tour, {})


class Life(unittest.TestCase):
    def start_busy(self):
        """A notebook whose cell never ends, and its interpreter's process."""
        book = Notebook()
        self.addCleanup(book.client.stop_channels)
        endless = "function() os.execute 'echo $PPID' while true do end end"
        book.client.execute("setmetatable({}, { __gc = %s }) collectgarbage()" % endless)
        while (message := book.client.get_iopub_msg(timeout=PATIENCE))["msg_type"] != "stream":
            pass
        return book, int(message["content"]["text"])

    def test_a_busy_kernel_survives_interrupts_and_shuts_down(self):
        book, interpreter = self.start_busy()
        for _ in range(3):
            book.manager.interrupt_kernel()
            time.sleep(0.05)
        self.assertRaises(queue.Empty, book.client.get_shell_msg, timeout=0.1)
        process = book.manager.provisioner.process
        book.close()
        self.assertEqual(process.returncode, 0)
        self.assertRaises(ProcessLookupError, os.kill, interpreter, 0)

    def test_a_crash_is_reported(self):
        book, interpreter = self.start_busy()
        os.kill(interpreter, signal.SIGKILL)
        self.assertIn("status 137", book.client.get_shell_msg(timeout=PATIENCE)["content"]["evalue"])
        book.close()

    def test_without_a_renderer_a_picture_is_its_svg(self):
        with unittest.mock.patch.dict(os.environ, PATH="", DGCA_PROGRAMS=""):
            book = Notebook()
        self.addCleanup(book.close)
        self.assertIn("<svg", book.result("dgca.graph.ring(3)", "image/svg+xml"))
        self.assertNotIn("image/png", book.outputs[-1][1]["data"])

    def test_mistakes_are_explained(self):
        with tempfile.NamedTemporaryFile("w") as file:
            file.write('{"key": "k", "transport": "tcp"}')
            file.flush()
            for words, complaint in ((["-f", "missing.json"], "cannot read"), (["-f", file.name], "ip"), ([], "usage"),
                                     (["--install", "--frob"], "--frob"), (["--install", "x"], "'x'")):
                ended = subprocess.run([os.environ["DGCA"] + "-kernel", *words], capture_output=True, text=True)
                self.assertNotEqual(ended.returncode, 0)
                self.assertIn(complaint, ended.stderr)


if __name__ == "__main__":
    unittest.main(failfast=True)
