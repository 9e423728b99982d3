// Package ceremony finds code that looks like care and adds nothing. Its findings only inform.
package ceremony

import (
	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

// Rules returns the rules of this package.
func Rules() []rule.Rule {
	return []rule.Rule{
		{
			ID: "ceremony-redundant-guard", Family: rule.Ceremony, Severity: rule.Low,
			Title:    "Guard that cannot matter",
			Reason:   "A check of something already known makes a reader look for a case that does not exist.",
			Remedy:   "Remove the check.",
			Document: outline.EachBlock(findRedundantGuard),
			Fires: []rule.Example{
				{Text: "+++ b/list.js\n+const items = [];\n+if (items === null) { return; }"},
				{Text: "+++ b/list.go\n+\tif items != nil && len(items) > 0 {\n+\t\tuse(items)\n+\t}"},
			},
			Quiet: []rule.Example{
				{Text: "+++ b/list.js\n+const items = load();\n+if (items === null) { return; }"},
				{Text: "+++ b/list.py\n+if user is None:\n+    user = load()\n+if user is None:\n+    return"},
			},
		},
		{
			ID: "ceremony-restating-comment", Family: rule.Ceremony, Severity: rule.Low,
			Title:  "Comment that restates the code",
			Reason: "It doubles the reading and goes stale without saying why the code is there.",
			Remedy: "Delete the comment, or give the reason instead.",
			Roles:  []doc.Role{doc.RoleSource},
			File:   findRestatements,
			Fires: []rule.Example{
				{Text: "+++ b/count.js\n+  // Increment the counter\n+  counter++;"},
				{Text: "+++ b/user.py\n+    # Save the user\n+    user.save()"},
			},
			Quiet: []rule.Example{
				{Text: "+++ b/user.py\n+    # Save first, since the mailer reads from the database\n+    user.save()"},
				{Text: "+++ b/user.go\n+// Save saves the user.\n+func Save(user User) {}"},
			},
		},
		{
			ID: "ceremony-rethrow", Family: rule.Ceremony, Severity: rule.Low,
			Title:    "Error caught only to be thrown again",
			Reason:   "The handler changes nothing, and logging here reports one failure twice.",
			Remedy:   "Let the error pass, or add context that the caller lacks.",
			Document: outline.EachBlock(findRethrow),
			Fires: []rule.Example{
				{Text: "+++ b/load.js\n+try { load(); } catch (e) { console.error(e); throw e; }"},
				{Text: "+++ b/load.py\n+try:\n+    load()\n+except Exception:\n+    raise"},
			},
			Quiet: []rule.Example{
				{Text: "+++ b/load.js\n+try { load(); } catch (e) { rollback(); throw e; }"},
				{Text: "+++ b/load.py\n+try:\n+    load()\n+except Abort:\n+    raise\n+except Exception:\n+    retry()"},
			},
		},
		{
			ID: "ceremony-pass-through", Family: rule.Ceremony, Severity: rule.Low,
			Title:    "Wrapper that only passes its arguments on",
			Reason:   "It is one more name to learn and one more step to follow, for the same behaviour.",
			Remedy:   "Call the wrapped function directly.",
			Document: outline.EachBlock(findPassThrough),
			Fires: []rule.Example{
				{Text: "+++ b/user.py\n+def handle_save(user, force):\n+    return save(user, force)"},
				{Text: "+++ b/user.go\n+func doLoad(id int) User {\n+\treturn load(id)\n+}"},
			},
			Quiet: []rule.Example{
				{Text: "+++ b/user.py\n+def overwrite(user):\n+    return save(user, True)"},
				{Text: "+++ b/user.go\n+func (s *Service) Load(id int) User {\n+\treturn s.store.Load(id)\n+}"},
			},
		},
	}
}
