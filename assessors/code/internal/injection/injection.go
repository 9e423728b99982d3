// Package injection finds values that reach an interpreter as code, and TLS checks that are switched off.
package injection

import (
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

// Rules returns the rules of this package.
func Rules() []rule.Rule {
	return []rule.Rule{
		{
			ID: "injection-sql", Family: rule.Injection, Severity: rule.High,
			Title:    "SQL built from a variable",
			Reason:   "A value pasted into a query can end the string it sits in and run SQL of its own.",
			Remedy:   "Pass values as bound parameters, and choose table and column names from a fixed list.",
			Document: findQueries,
			Fires: []rule.Example{
				{Text: "+++ b/users.py\n+cur.execute(f\"SELECT * FROM users WHERE name = '{name}'\")"},
				{Text: "+++ b/count.go\n+q := fmt.Sprintf(\"SELECT count(*) FROM %s\", s.table)", Severity: rule.Medium},
			},
			Quiet: []rule.Example{
				{Text: "+++ b/users.py\n+cur.execute(\"SELECT * FROM users WHERE name = %s\", (name,))"},
				{Text: "+++ b/users.ts\n+await sql`SELECT * FROM users WHERE id = ${req.params.id}`;"},
			},
		},
		{
			ID: "injection-shell", Family: rule.Injection, Severity: rule.High,
			Title:    "Shell command built from a variable",
			Reason:   "A shell reads semicolons, pipes and backticks in a value as further commands.",
			Remedy:   "Run the program directly with a list of arguments, or quote each value.",
			Document: sinkCalls.Each(shell.find),
			Keywords: []string{"github.event."},
			Line:     findWorkflowText,
			Fires: []rule.Example{
				{Text: "+++ b/ping.js\n+exec(`ping -c 1 ${req.query.host}`);"},
				{Text: "+++ b/thumb.py\n+def thumb(name):\n+    subprocess.run(\"convert \" + name, shell=True)"},
			},
			Quiet: []rule.Example{
				{Text: "+++ b/thumb.py\n+subprocess.run([\"convert\", request.args[\"name\"]])"},
				{Text: "+++ b/thumb.py\n+os.system(\"convert \" + shlex.quote(name))"},
			},
		},
		{
			ID: "injection-eval", Family: rule.Injection, Severity: rule.High,
			Title:    "Text run as code",
			Reason:   "Whoever controls the text can do anything that the program can.",
			Remedy:   "Parse the text as data, or look up the action in a fixed table.",
			Document: sinkCalls.Each(evaluation.find),
			Fires: []rule.Example{
				{Text: "+++ b/calc.py\n+result = eval(request.form[\"formula\"])"},
				{Text: "+++ b/calc.js\n+function calc(formula) { return new Function('return ' + formula)(); }"},
			},
			Quiet: []rule.Example{
				{Text: "+++ b/calc.py\n+result = ast.literal_eval(request.form[\"formula\"])"},
				{Text: "+++ b/train.py\n+model.eval()"},
			},
		},
		{
			ID: "injection-deserialise", Family: rule.Injection, Severity: rule.High,
			Title:    "Unsafe deserialisation",
			Reason:   "These formats can name any class to build, so loading one runs code of its author's choosing.",
			Remedy:   "Use JSON, or the loader's safe form.",
			Document: sinkCalls.Each(loading.find),
			Fires: []rule.Example{
				{Text: "+++ b/cart.py\n+cart = pickle.loads(request.cookies[\"cart\"])"},
				{Text: "+++ b/conf.py\n-conf = yaml.safe_load(text)\n+conf = yaml.load(text, Loader=yaml.Loader)"},
			},
			Quiet: []rule.Example{
				{Text: "+++ b/conf.py\n+conf = yaml.load(request.data, Loader=yaml.SafeLoader)"},
				{Text: "+++ b/cart.py\n+cart = json.loads(request.data)"},
			},
		},
		{
			ID: "injection-html", Family: rule.Injection, Severity: rule.High,
			Title:    "Unescaped value in HTML",
			Reason:   "Markup in the value runs as script in the browser of whoever views the page.",
			Remedy:   "Set the value as text, let the template escape it, or sanitise it first.",
			Document: sinkCalls.Each(markup.find),
			Keywords: []string{"html", "{{", "<%", "th:utext"},
			Line:     findRawOutput,
			Fires: []rule.Example{
				{Text: "+++ b/Comment.tsx\n+return <p dangerouslySetInnerHTML={{ __html: comment.body }} />;"},
				{Text: "+++ b/hello.js\n+res.send('<h1>Hello ' + req.query.name + '</h1>');"},
			},
			Quiet: []rule.Example{
				{Text: "+++ b/show.js\n+box.innerHTML = DOMPurify.sanitize(comment.body);"},
				{Text: "+++ b/show.js\n+box.innerHTML = '';"},
			},
		},
		{
			ID: "injection-path", Family: rule.Injection, Severity: rule.High,
			Title:    "File path built from a request",
			Reason:   "A name with \"..\" in it reaches any file that the program can read.",
			Remedy:   "Keep only the last part of the name, or open it through a root that it cannot leave.",
			Document: sinkCalls.Each(filePath.find),
			Fires: []rule.Example{
				{Text: "+++ b/files.js\n+res.sendFile('/srv/files/' + req.query.name);"},
				{Text: "+++ b/files.py\n+return send_file(os.path.join(UPLOADS, request.args[\"name\"]))"},
			},
			Quiet: []rule.Example{
				{Text: "+++ b/files.js\n+res.sendFile(req.query.name, { root: '/srv/files' });"},
				{Text: "+++ b/files.py\n+name = secure_filename(request.args[\"name\"])\n+return send_file(os.path.join(UPLOADS, name))"},
			},
		},
		{
			ID: "injection-tls-off", Family: rule.Injection, Severity: rule.High,
			Title:    "Certificate checks switched off",
			Reason:   "Without them, anyone on the network path can read and change the traffic.",
			Remedy:   "Keep the checks on, and trust the missing certificate authority instead.",
			Roles:    []doc.Role{doc.RoleSource, doc.RoleConfig, doc.RoleBuild, doc.RoleCI, doc.RoleManifest},
			Keywords: []string{"verif", "insecure", "unauthorized", "cert", "hostname", "curl", "ssl", "trust"},
			Line:     findTLSOff,
			Fires: []rule.Example{
				{Text: "+++ b/client.go\n+\tTLSClientConfig: &tls.Config{InsecureSkipVerify: true},"},
				{Text: "+++ b/pay.py\n+requests.post(url, json=body, verify=False)"},
			},
			Quiet: []rule.Example{
				{Text: "+++ b/client.go\n+\tInsecureSkipVerify: opts.Insecure,"},
				{Text: "+++ b/pay.py\n+# Never pass verify=False here."},
			},
		},
	}
}
