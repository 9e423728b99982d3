package stub

import (
	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func mockDataRule() rule.Rule {
	return rule.Rule{
		ID: "stub-mock-data", Family: rule.Stub, Severity: rule.High,
		Title:    "Mock data in production code",
		Reason:   "Made-up records look like a working feature until somebody relies on them.",
		Remedy:   "Read from the real source, and keep mock data in tests.",
		Document: mocking.Each(findMockData),
		Fires: []rule.Example{
			{Text: "+++ b/orders.ts\n-  return api.get('/orders');\n+  return MOCK_ORDERS;"},
			{Text: "+++ b/views.py\n+def balance(request):\n+    return JsonResponse(fake_balance)"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/src/mocks/orders.ts\n+  return MOCK_ORDERS;"},
			{Text: "+++ b/list.py\n+def merge(a, b):\n+    return dummy.next"},
		},
	}
}

var (
	handsOut     = rx.New(`^return\b|^Ok\(|\b(json|send|render|respond|Encode|JSON|useState|set[A-Z]\w*)[( ]`)
	mockName     = rx.New(`\b(?:(?:get|generate|create|build|make)_?)?(?:(?:[mM]ock|[fF]ake|[hH]ardcoded)(?:ed)?(?:_[a-z]|[A-Z])\w*|(?:MOCK|FAKE|DUMMY|HARDCODED)_\w+|(?i:(?:dummy|stub|placeholder)_?(?:data|users?|response|results?|items|records|orders))\b)`)
	sampleRecord = rx.New(`\{.*\w["']? ?(?::|=>?) ?["'](?:(?:Sample|Mock|Dummy|Fake|Test) (?:Product|User|Item|Order|Customer)|J(?:ohn|ane) Doe)`)
	optedIn      = outline.Matching(`(?i)mock|fake|test|demo|dry_?run|\bdev|debug|sandbox|preview`)
)

var mocking = outline.NewScreen(mockName, sampleRecord)

func findMockData(p *rule.Pass, s *outline.Stmt) {
	if _, result := s.Result(); s.Opens || !result && !handsOut.Match(s.Bare) {
		return
	}
	name := mockName.Find(s.Bare)
	if name == "" && sampleRecord.Match(s.Code) {
		name = "a made-up record"
	}
	if name != "" && !inStandIn(s) && !optedIn.Around(s) {
		outline.Report(p, s, unlessAsked(p, rule.High), "Production code hands out "+name+" as if it were real.")
	}
}
