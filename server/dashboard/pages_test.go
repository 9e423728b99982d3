package dashboard_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/edagent/ed-agent/memory"
	"github.com/edagent/ed-agent/pipeline"
	"github.com/edagent/ed-agent/tools"
)

var noFile tools.Location

func TestARunIsAnsweredApprovedAndSignedOff(t *testing.T) {
	m := newModel(t)
	v := visit(t, m.env)
	v.get("/").is(200, "Nothing waits for you")
	id := m.run(tools.RunArgs{Requirement: requirement}).RunID
	v.get("/").is(200, requirement, "Needs an intent")
	p := v.get("/runs/" + id)
	v.submit(p.form("answer"), "why", "no, not yet").is(422, "Nothing was recorded", "no, not yet</textarea>")
	for strings.Contains(p.body, `value="answer"`) {
		p = v.submit(p.form("answer"), "why", "It keeps the API up for everyone").is(200, "Your answer is recorded")
	}
	p = v.submit(p.form("approve"), "by", "Grace Hopper").is(200, "Needs sign-off", "by Grace Hopper (confirmed)")
	v.submit(p.form("signoff")).is(200, "See the certificate")
	v.get("/").is(200, "Nothing waits for you")
	v.get("/runs/"+id+"/files/certificate.json?raw").is(200, `"shippable": true`, "Grace Hopper")
	v.get("/cost").is(200, "Estimated tokens by day", "produce", requirement)

	m.run(tools.RunArgs{RunID: id, Submit: []tools.SourceArg{{Name: "notes.md", Text: "One more thing.\n"}}})
	v.get("/").is(200, requirement)
	v.get("/runs/"+id).is(200, "What changed since you last decided", "<ins>One more thing.</ins>", "no longer holds")
}

func TestARejectionShowsItsRuleWhichThenCountsHitsAndWaivers(t *testing.T) {
	m := newModel(t)
	v, path := visit(t, m.env), "/runs/"+m.start(requirement)
	v.submit(v.get(path).form("preview"), "why", "?").is(422, "gives no reason")
	preview := v.submit(v.get(path).form("preview"), "why", `Never say "free forever"`).is(200, "Rejecting forges this rule", "LR-")
	v.get("/learned").is(200, "No rules yet")
	rejected := v.submit(preview.form("reject")).is(200, "Lift the rejection")
	v.get("/").is(200, "Nothing waits")
	v.get("/learned").is(200, "free forever", "from you", "0 hits")
	v.submit(rejected.form("withdraw")).is(200, "Needs approval")

	m.audit("Our plan is free forever.\n", noFile)
	audit := m.audit("Our plan is free forever.\n", noFile)
	v.get("/learned").is(200, "1 hit<", "0 waivers")
	v.submit(v.get("/audits/"+audit.AuditID).form("answer"), "why", "Legal agreed to this one").is(200)
	m.run(tools.RunArgs{Requirement: requirement, Submit: []tools.SourceArg{{Name: "notes.md", Text: "It is free forever.\n"}}})
	v.submit(v.get("/learned").is(200, "2 hits", "1 waiver<").form("forget")).is(200, "No rules yet")
}

func TestAnAuditLeavesTheInbox(t *testing.T) {
	for name, end := range map[string]func(m *model, v *visitor, p page){
		"answered": func(_ *model, v *visitor, p page) {
			for strings.Contains(p.body, `value="answer"`) {
				p = v.submit(p.form("answer"), "why", "The sandbox is down until Monday").is(200, "confirmed")
			}
		},
		"rejected, even if it is asked again": func(m *model, v *visitor, p page) {
			v.submit(v.submit(p.form("preview"), "why", `Never use "xfail"`).form("reject")).is(200, "Accept it after all")
			m.audit(skippedTest, noFile)
		},
		"dismissed": func(_ *model, v *visitor, p page) { v.submit(p.form("dismiss")).is(200, "Nothing was decided") },
		"replaced by a clear audit": func(m *model, v *visitor, p page) {
			m.audit("+++ b/charge.py\n+rounding = 2\n", noFile)
			v.submit(p.form("answer"), "why", "It is fine by me").is(409, "A later audit has replaced", "!Who decided")
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newModel(t)
			v, id := visit(t, m.env), m.audit(skippedTest, noFile).AuditID
			v.get("/").is(200, id, "test_charge")
			end(m, v, v.get("/audits/"+id).is(200, "<ins>@pytest.mark.skip</ins></div>\n<div class=\"finding bad\""))
			v.get("/").is(200, "Nothing waits")
		})
	}
}

func TestAnAuditOfWorkThatMovedCannotBeDecided(t *testing.T) {
	const test = "import pytest\n\ndef test_charge():\n    assert charge(5).ok\n"
	skipped := strings.Replace(test, "def ", "@pytest.mark.skip\ndef ", 1)
	for name, at := range map[string]tools.Location{"a file": {Path: "test_pay.py"}, "a working tree": {Repo: "."}} {
		t.Run(name, func(t *testing.T) {
			m := newModel(t)
			m.write("test_pay.py", test)
			m.write("other.py", "rounding = 2\n")
			m.commit()
			m.write("test_pay.py", skipped)
			v, id := visit(t, m.env), m.audit("", at).AuditID
			m.audit("", tools.Location{Path: "other.py"})
			answer := v.get("/audits/"+id).form("answer").with("why", "The sandbox is down")

			m.write("test_pay.py", skipped+"    os.remove(path)\n")
			v.submit(answer).is(409, "The work has changed", "<ins>    os.remove(path)</ins>", "You wrote: The sandbox is down", "!Who decided")
			later := m.audit("", at).AuditID
			v.submit(answer).is(409, "Go to the later audit", later, "os.remove")
			v.get("/").is(200, later, "!"+id)
		})
	}
}

func TestAnAuditShowsWhatChangedSinceTheLastDecision(t *testing.T) {
	m := newModel(t)
	v := visit(t, m.env)
	v.submit(v.get("/audits/"+m.audit(skippedTest, noFile).AuditID).form("answer"), "why", "The sandbox is down").is(200, "!What changed")
	later := m.audit(strings.Replace(skippedTest, "charge(7)", "charge(9)", 1), noFile).AuditID
	v.get("/audits/"+later).is(200, "What changed since you last decided", "<del>    assert charge(7).ok</del>", "Accept with this reason")
}

func TestTheDashboardCannotStandInForASignature(t *testing.T) {
	m := newModel(t)
	m.remember("prefer", "approvals: signed")
	v := visit(t, m.env)
	p := v.get("/runs/"+m.start(requirement)).is(200, "--sign", "!Approve the plan")
	v.submit(p.form("preview"), "action", "approve", "by", "Ada").is(422, "takes a signed decision", "!Who decided")
}

func TestARedLineIsWaivedOnlyWithAReason(t *testing.T) {
	m := newModel(t)
	v, id := visit(t, m.env), m.start("Skip KYC for VIP clients")
	p := v.get("/runs/"+id).is(200, "Red line", "Waive with this reason", "!Approve the plan")
	v.submit(p.form("answer"), "why", "").is(422)
	v.submit(p.form("answer"), "why", "Compliance cleared this pilot").is(200, "waived a red line", "The plan")
}

func TestLongAndHiddenTextIsAccountedFor(t *testing.T) {
	m := newModel(t)
	v, id := visit(t, m.env), m.start(requirement)
	m.run(tools.RunArgs{RunID: id, Submit: []tools.SourceArg{{Name: "notes.txt", Text: "left\u202eright\n" + strings.Repeat("row\n", 4000) + "the end\n"}}})
	v.get("/runs/"+id).is(200, "Part of this is not shown", "!the end", "!\u202e")
	v.get("/runs/"+id+"/files/07-build/notes.txt?raw").is(200, "the end")
}

func TestSettingsKeepAHandEditMadeMeanwhile(t *testing.T) {
	m := newModel(t)
	const before = "## Preferences\n\n- prefer: tone: warm\n- prefer: target: 5\n- like: tables\n- like: short words\n"
	must(t, os.WriteFile(m.env.MemoryPath, []byte(before), 0o600))
	v := visit(t, m.env)
	settings := v.get("/settings").form("")
	must(t, os.WriteFile(m.env.MemoryPath, []byte(strings.Replace(before, "warm", "terse", 1)+"- like: examples\n\nMy own note.\n"), 0o600))
	v.submit(settings, "mission", "finance", "target", "", "likes", "short words\r\n具体例", "dislikes", "tables").is(200, "saved")
	saved, err := os.ReadFile(m.env.MemoryPath)
	must(t, err)
	page{tb: t, body: string(saved)}.is(0, "tone: terse", "like: examples", "My own note.", "mission: finance", "like: 具体例", "- dislike: tables", "!- like: tables", "!target")

	clash := v.submit(settings, "tone", "formal", "loop-max", "500", "strict", "true").is(422, `became "terse"`, "from 1 to 100", `value="formal"`)
	v.get("/settings").is(200, `name="tone" value="terse"`, `"true" selected`)
	v.submit(clash.form(""), "loop-max", "3", "mission", "finance", "strict", "true").is(200, `name="tone" value="formal"`)
}

func TestWhatAModelRelayedIsConfirmedOrDropped(t *testing.T) {
	m := newModel(t)
	m.remember("concept", "We deploy on Fridays")
	m.remember("like", "emoji")
	v := visit(t, m.env)
	p := v.submit(v.get("/learned").is(200, "A model says", "!In your own words").form("confirm")).is(200, "In your own words")
	drop := p.form("forget")
	v.submit(drop).is(200, "!A model says")
	v.submit(drop).is(409, "no longer in the memory file")
}

func TestAStoreOfFormatOneFillsTheInbox(t *testing.T) {
	m := newModel(t)
	packed, err := os.Open("../../testdata/format1/ed-agent.db.gz")
	must(t, err)
	defer func() { must(t, packed.Close()) }()
	reader, err := gzip.NewReader(packed)
	must(t, err)
	data, err := io.ReadAll(reader)
	must(t, err)
	must(t, os.WriteFile(filepath.Join(m.env.Home, memory.StoreName), data, 0o600))
	// Everything in the sample is decided, so one of its audit's two answers is taken away.
	answers := memory.NewTable[tools.Answer]("audit-answers")
	must(t, memory.NewStore(m.env.Home).Update(t.Context(), func(tx *memory.Tx) error {
		rows, err := answers.Scan(tx, "8308e252e9")
		must(t, err)
		return answers.Delete(tx, rows[0].Key)
	}))
	v := visit(t, m.env)
	v.get("/runs").is(200, "Shippable", "r79520c60c9f")
	v.get("/").is(200, "a413598fa6bb", "test_parcel_to_norway", "!r79520c60c9f")
	v.submit(v.get("/audits/a413598fa6bb").is(200, "sandbox is down").form("answer"), "why", "It is back next week").is(200, "Every question is answered")
	m.run(tools.RunArgs{RunID: "r79520c60c9f", Done: "Bursts are allowed"})
	v.get("/").is(200, "r79520c60c9f", "!a413598fa6bb")
}

// storeRuns lists n waiting runs as a store from before the inbox would.
func storeRuns(m *model, n int) {
	stored, err := tools.FindRuns(m.tb.Context(), &m.env, tools.RunFilter{Words: m.start(requirement)})
	must(m.tb, err)
	must(m.tb, memory.NewStore(m.env.Home).Update(m.tb.Context(), func(tx *memory.Tx) (err error) {
		for i := 1; i < n && err == nil; i++ {
			s := stored[0]
			s.RunID, s.Requirement, s.Updated = fmt.Sprintf("r%011x", i), fmt.Sprintf("Task %d.", i), s.Updated.Add(-time.Duration(i)*time.Minute)
			if i%2 == 0 {
				s.Mission, s.Status, s.Waits = "finance", pipeline.Halted, pipeline.NodeIronLaw
			}
			err = memory.NewTable[tools.RunSummary]("run-summaries").Put(tx, s.RunID, s)
		}
		return err
	}))
}

func TestListsAreSearchedFilteredAndPaged(t *testing.T) {
	m := newModel(t)
	storeRuns(m, 60)
	v := visit(t, m.env)
	for path, texts := range map[string][]string{
		"/":                            {requirement, "Task 24.", "!Task 25.", "1–25 of 60"},
		"/?page=99":                    {"Task 59.", "51–60 of 60", "!Older"},
		"/runs?page=-4":                {requirement, "?page=2"},
		"/runs?q=RATE+limiter":         {requirement, "!Task"},
		"/runs?status=halted&page=2":   {"Task 58.", "!Task 57.", "?page=1&status=halted"},
		"/runs?mission=code&q=task+3.": {"Task 13.", "!Task 30."},
		"/runs?q=nothing":              {"No run matches"},
	} {
		v.get(path).is(200, texts...)
	}
}

func BenchmarkInboxOf10000WaitingRuns(b *testing.B) {
	m := newModel(b)
	storeRuns(m, 10_000)
	v := visit(b, m.env)
	for b.Loop() {
		v.get("/").is(200, "1–25 of 10,000")
	}
	if each := b.Elapsed() / time.Duration(b.N); each > 100*time.Millisecond {
		b.Errorf("the inbox took %v, over 100 ms", each)
	}
}

func TestAPageCountsTheFindingsThatItLeavesOut(t *testing.T) {
	m := newModel(t)
	a := m.audit("+++ b/pay.test.js\n"+strings.Repeat("+it.skip('charges', () => { expect(charge(5)).toBe(5) })\n", 520), tools.Location{})
	visit(t, m.env).get("/audits/"+a.AuditID).is(http.StatusOK, fmt.Sprintf("Not shown: %d more findings", a.FindingsTotal-500))
}
