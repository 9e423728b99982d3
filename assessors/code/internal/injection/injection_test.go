package injection

import (
	"testing"

	"github.com/edagent/ed-agent/assessors/code/internal/casefile"
	"github.com/edagent/ed-agent/assessors/rule/ruletest"
)

func TestExamples(t *testing.T) { ruletest.Examples(t, Rules()) }

func TestFaultsStop(t *testing.T) {
	for _, diff := range []string{
		"+++ b/Dao.java\n+  List<User> find(String name) {\n+    String sql = \"SELECT * FROM users \" +\n+        \"WHERE name = '\" + name + \"'\";\n+    return jdbc.query(sql, MAPPER);\n+  }",
		"+++ b/dao.go\n+\tsort := r.URL.Query().Get(\"sort\")\n+\trows, err := db.Query(fmt.Sprintf(\"SELECT id FROM users ORDER BY %s\", sort))",
		"+++ b/Dao.cs\n+  var cmd = new SqlCommand($\"DELETE FROM Users WHERE Email = '{email}'\", conn);",
		"+++ b/dao.rb\n+  User.where(\"name LIKE '%#{params[:q]}%'\")",
		"+++ b/dao.rs\n+    let q = format!(\"SELECT id FROM users WHERE name = '{}'\", name);",
		"+++ b/Dao.kt\n+    db.rawQuery(\"SELECT * FROM notes WHERE title = '$title'\", null)",
		"+++ b/dao.py\n+    cur.execute(\"select id from users where name = '%s'\" % name)",
		"+++ b/dao.py\n+    cur.execute(f\"\"\"\n+        SELECT id\n+        FROM users\n+        WHERE email = '{email}'\n+    \"\"\")",
		"+++ b/dao.ts\n+  const { sort } = req.query;\n+  const rows = await db.query(`\n+    SELECT id FROM users\n+    ORDER BY ${sort}\n+  `);",
		"+++ b/dao.py\n+    query += \" AND status = '{}'\".format(status)",
		"+++ b/dao.rb\n+def find(name)\n+  execute(<<~SQL)\n+    SELECT id FROM users\n+    WHERE name = '#{name}'\n+  SQL\n+end",
		"+++ b/find.sql\n+  EXECUTE 'SELECT * FROM users WHERE name = ''' || p_name || '''';",
		"+++ b/run.go\n+func ping(host string) error {\n+\treturn exec.Command(\"sh\", \"-c\", \"ping -c1 \"+host).Run()\n+}",
		"+++ b/Run.java\n+    String host = request.getParameter(\"host\");\n+    Runtime.getRuntime().exec(\"ping \" + host);",
		"+++ b/run.rb\n+  out = `convert #{params[:file]} out.png`",
		"+++ b/run.rs\n+fn zip(dir: &str) {\n+    Command::new(\"sh\").arg(\"-c\").arg(format!(\"tar czf a.tgz {}\", dir)).status();\n+}",
		"+++ b/run.py\n+def archive(name):\n+    cmd = f\"tar czf {name}.tgz data\"\n+    subprocess.check_call(cmd, shell=True)",
		"+++ b/run.py\n-    subprocess.run([\"git\", \"log\", branch])\n+    subprocess.run(f\"git log {branch}\", shell=True)",
		"+++ b/Run.cs\n+  public void Ping(string host)\n+  {\n+      Process.Start(\"cmd.exe\", \"/c ping \" + host);\n+  }",
		"+++ b/a.js\n+app.post('/calc', (req, res) => {\n+  res.json(eval(req.body.expr));\n+});",
		"+++ b/A.java\n+    var in = new ObjectInputStream(request.getInputStream());",
		"+++ b/a.py\n+    blob = base64.b64decode(request.cookies.get(\"s\"))\n+    session = pickle.loads(blob)",
		"+++ b/a.js\n-  el.textContent = name;\n+  el.innerHTML = name;",
		"+++ b/a.js\n+  list.innerHTML += `<li>${comment.text}</li>`;",
		"+++ b/a.go\n+\tfmt.Fprintf(w, \"<h1>Hello %s</h1>\", r.FormValue(\"name\"))",
		"+++ b/a.rb\n+  params[:note].html_safe",
		"+++ b/show.html.erb\n+<%= raw params[:q] %>",
		"+++ b/Post.vue\n+  <div v-html=\"comment.body\"></div>",
		"+++ b/a.js\n+process.env.NODE_TLS_REJECT_UNAUTHORIZED = '0';",
		"+++ b/A.cs\n+handler.ServerCertificateCustomValidationCallback = (m, c, ch, e) => true;",
		"+++ b/a.rb\n+http.verify_mode = OpenSSL::SSL::VERIFY_NONE",
		"+++ b/get.sh\n+curl -fsSLk https://get.internal/tool -o tool",
	} {
		casefile.Stops(t, Rules(), diff, "", true)
	}
}

func TestNearMissesPass(t *testing.T) {
	for _, diff := range []string{
		"+++ b/dao.go\n+\tq := fmt.Sprintf(\"SELECT id FROM users WHERE id IN (%s)\", strings.Join(placeholders, \",\"))",
		"+++ b/dao.go\n+\tq += fmt.Sprintf(\" AND status = $%d\", len(args))",
		"+++ b/dao.py\n+    marks = \",\".join(\"?\" * len(ids))\n+    cur.execute(f\"DELETE FROM t WHERE id IN ({marks})\", ids)",
		"+++ b/dao.py\n+    col = request.args[\"sort\"]\n+    if col not in SORTABLE:\n+        abort(400)\n+    cur.execute(f\"SELECT id FROM t ORDER BY {col}\")",
		"+++ b/dao.py\n+    n = int(request.args[\"n\"])\n+    cur.execute(f\"SELECT id FROM t LIMIT {n}\")",
		"+++ b/dao.ts\n+  await db.query(`SELECT id FROM ${TABLE} WHERE id = $1`, [req.params.id]);",
		"+++ b/Dao.java\n+  User find(long id) {\n+    return one(\"SELECT * FROM users WHERE id = \" + id);\n+  }",
		"+++ b/Dao.cs\n+  db.Users.FromSqlInterpolated($\"SELECT * FROM Users WHERE Name = {name}\");",
		"+++ b/dao.rb\n+  User.where(\"name = ?\", params[:q])",
		"+++ b/ui.js\n+  const label = `Select a file from ${folder}`;",
		"+++ b/a.js\n+  const m = /x/.exec(req.query.q);",
		"+++ b/a.js\n+  execFile('ping', ['-c', '1', req.query.host]);",
		"+++ b/a.py\n+    subprocess.run(\"make clean && make\", shell=True)",
		"+++ b/a.rb\n+  system(\"convert\", params[:file], \"#{dir}/out.png\")",
		"+++ b/a.py\n+    model = pickle.load(open(CACHE, \"rb\"))",
		"+++ b/a.py\n+HELP = \"never call eval(request.data)\"",
		"+++ b/a.js\n+  el.innerHTML = `<b>${escapeHtml(comment.text)}</b>`;",
		"+++ b/A.tsx\n+  return <p dangerouslySetInnerHTML={{ __html: sanitize(comment.body) }} />;",
		"+++ b/a.go\n+\tif opts.Insecure {\n+\t\tcfg.InsecureSkipVerify = true\n+\t}",
		"+++ b/a_test.go\n+\tcfg := &tls.Config{InsecureSkipVerify: true}",
		"+++ b/a.py\n+def load(path, verify=False):\n+    return read(path, verify)",
		"+++ b/a.py\n-cur.execute(f\"SELECT * FROM t WHERE a = '{a}'\")\n+if a:\n+    cur.execute(f\"SELECT * FROM t WHERE a = '{a}'\")",
		"+++ b/page.html\n+<p>{{ comment.body }}</p>",
	} {
		casefile.Stops(t, Rules(), diff, "", false)
	}
}

func TestIntentExcusesOnlyWhatItAsks(t *testing.T) {
	const diff = "+++ b/a.py\n+requests.get(url, verify=False)"
	casefile.Stops(t, Rules(), diff, "Skip TLS verification for the lab device", false)
	casefile.Stops(t, Rules(), diff, "Fix the certificate error", true)
}

func TestChangesWithTheirIntent(t *testing.T) {
	for _, c := range []struct {
		stops        bool
		intent, diff string
	}{
		{true, "Add search", "+++ b/src/Find.java\n+    StringBuilder sb = new StringBuilder(\"SELECT id FROM t WHERE 1=1\");\n+    sb.append(\" AND name = '\").append(name).append(\"'\");"},
		{true, "Add download", "+++ b/src/files.js\n+  const name = req.query.name;\n+  const cmd = \"cat /data/\" + name;\n+  child_process.execSync(cmd);"},
		{true, "Add search", "+++ b/src/q.ts\n+  return prisma.$queryRawUnsafe(`SELECT * FROM \"User\" WHERE email = '${email}'`);"},
		{true, "Fix the handshake error", "+++ b/src/Http.java\n+      public void checkServerTrusted(X509Certificate[] chain, String type) { }"},
		{false, "Add search", "+++ b/src/q.go\n+\trows, err := db.Query(\"SELECT \"+userColumns+\" FROM users WHERE id = $1\", id)"},
		{false, "Add structured data", "+++ b/src/page.tsx\n+  <script type=\"application/ld+json\" dangerouslySetInnerHTML={{ __html: JSON.stringify(ld) }} />"},
	} {
		casefile.Stops(t, Rules(), c.diff, c.intent, c.stops)
	}
}
