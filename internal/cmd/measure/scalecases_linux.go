package main

import (
	"encoding/json"
	"fmt"

	"github.com/edagent/ed-agent/tools"
)

// A growth is one way in which a tool's input can grow.
type growth struct {
	tool, input string
	// arguments sets the sandbox up for a call on about size bytes.
	arguments func(s *sandbox, size int) json.RawMessage
}

// withoutOpenInput names the tools that take no more than a name or an ID.
var withoutOpenInput = []string{"missions", "review", "skills"}

const (
	// usualSize is that of the inputs which a row does not grow.
	usualSize = 10_000
	// perItem is the bytes that stand for one file, rule, source or non-goal.
	perItem     = 1000
	requirement = "Add a rate limiter to the public API"
)

var withIntent = tools.BriefArgs{Intent: "Fix the invoice totals"}

// oneText grows a single argument.
func oneText(tool, input, argument string, write func(generator, int) string) growth {
	return growth{tool, input, func(s *sandbox, size int) json.RawMessage {
		return jsonOf(map[string]string{argument: write(s.generator, size)})
	}}
}

func (g generator) sources(count, size int) []tools.SourceArg {
	return times(count, func(i int) tools.SourceArg {
		return tools.SourceArg{Name: fmt.Sprintf("note%d.md", i), Text: g.prose(size)}
	})
}

var growths = []growth{
	{"deliberate", "a diff", func(s *sandbox, size int) json.RawMessage {
		return jsonOf(tools.DeliberateArgs{Artifact: s.diff(size), BriefArgs: withIntent})
	}},
	{"deliberate", "prose", func(s *sandbox, size int) json.RawMessage {
		return jsonOf(tools.DeliberateArgs{Artifact: s.prose(size), BriefArgs: withIntent})
	}},
	{"deliberate", "a repository", func(s *sandbox, size int) json.RawMessage {
		s.commit()
		s.writeModules(size / perItem)
		return jsonOf(tools.DeliberateArgs{Location: tools.Location{Repo: "."}, BriefArgs: withIntent})
	}},
	{"deliberate", "the intent", func(s *sandbox, size int) json.RawMessage {
		return jsonOf(tools.DeliberateArgs{Artifact: s.diff(usualSize), BriefArgs: tools.BriefArgs{Intent: s.prose(size / 10)}})
	}},
	{"deliberate", "done and the summary", func(s *sandbox, size int) json.RawMessage {
		return jsonOf(tools.DeliberateArgs{Artifact: s.diff(usualSize), BriefArgs: withIntent, Done: s.prose(size / 10), Summary: s.prose(size / 10)})
	}},
	{"deliberate", "non-goals", func(s *sandbox, size int) json.RawMessage {
		return jsonOf(tools.DeliberateArgs{Artifact: s.diff(usualSize), BriefArgs: tools.BriefArgs{NonGoals: s.nonGoals(size / perItem)}})
	}},
	{"deliberate", "learned rules", func(s *sandbox, size int) json.RawMessage {
		s.remember(s.memoryFile(0, size/perItem, 0))
		return jsonOf(tools.DeliberateArgs{Artifact: s.diff(usualSize), BriefArgs: withIntent})
	}},
	{"deliberate", "findings and answers", func(s *sandbox, size int) json.RawMessage {
		answers := times(size/perItem, func(i int) string { return fmt.Sprintf("%010x: %s", i, s.sentence()) })
		return jsonOf(tools.DeliberateArgs{Artifact: s.faults(size / perItem), BriefArgs: withIntent, Resolve: append(answers, "trust: the sandbox is down")})
	}},
	oneText("trust_scan", "a diff", "text", generator.diff),
	oneText("redteam", "a contract", "artifact", generator.contract),
	oneText("ironcheck", "prose", "artifact", generator.prose),
	{"ground", "a text and its source", func(s *sandbox, size int) json.RawMessage {
		return jsonOf(tools.GroundArgs{Artifact: s.prose(size / 2), Sources: s.sources(1, size/2)})
	}},
	{"ground", "sources", func(s *sandbox, size int) json.RawMessage {
		return jsonOf(tools.GroundArgs{Artifact: s.prose(usualSize), Sources: s.sources(size/perItem, perItem)})
	}},
	oneText("quality_scan", "prose", "text", generator.prose),
	oneText("optimize", "prose", "content", generator.prose),
	{"verify", "a check's output", func(s *sandbox, size int) json.RawMessage {
		s.write("output.txt", fill(size, func(int) string { return s.expand("--- PASS: TestP (0.#s)\n") }))
		s.write(".ed-agent/config.yaml", "checks: {test: cat output.txt}\n")
		s.commit()
		s.run(nil, s.binary, "trust")
		return jsonOf(tools.VerifyArgs{})
	}},
	oneText("loop", "prose", "artifact", generator.prose),
	{"loop", "a host's revision", func(s *sandbox, size int) json.RawMessage {
		text := s.prose(size / 2)
		started := resultOf[tools.Refinement](s, "loop", jsonOf(tools.LoopArgs{Artifact: text, Producer: "host"}))
		return jsonOf(tools.LoopArgs{LoopID: started.LoopID, Artifact: text[len(text)/10:] + s.prose(size/20)})
	}},
	{"loop", "a revision of one line", func(s *sandbox, size int) json.RawMessage {
		text := fill(size/2, func(int) string { return s.sentence() + " " })
		started := resultOf[tools.Refinement](s, "loop", jsonOf(tools.LoopArgs{Artifact: text, Producer: "host"}))
		return jsonOf(tools.LoopArgs{LoopID: started.LoopID, Artifact: text + s.sentence()})
	}},
	{"run", "findings and answers", func(s *sandbox, size int) json.RawMessage {
		work := []tools.SourceArg{{Name: "change.diff", Text: s.faults(size / perItem)}}
		return jsonOf(tools.RunArgs{Requirement: requirement, Strict: new(true), Submit: work, Resolve: []string{"redteam: the sandbox is down"}})
	}},
	{"run", "the requirement", func(s *sandbox, size int) json.RawMessage {
		return jsonOf(tools.RunArgs{Requirement: s.prose(size / 10), BriefArgs: withIntent})
	}},
	{"run", "a contract as input", func(s *sandbox, size int) json.RawMessage {
		return jsonOf(tools.RunArgs{Requirement: "Review this services agreement", Input: s.contract(size / 2)})
	}},
	{"run", "sources", func(s *sandbox, size int) json.RawMessage {
		return jsonOf(tools.RunArgs{Requirement: requirement, Sources: s.sources(size/perItem, perItem/4)})
	}},
	{"run", "submissions", func(s *sandbox, size int) json.RawMessage {
		return jsonOf(tools.RunArgs{Requirement: requirement, Submit: s.sources(size/perItem, perItem/4)})
	}},
	{"status", "a run's work", func(s *sandbox, size int) json.RawMessage {
		run := resultOf[tools.RunState](s, "run", jsonOf(tools.RunArgs{Requirement: requirement, Submit: s.sources(1, size)}))
		return jsonOf(tools.StatusArgs{RunID: run.RunID})
	}},
	{"remember", "the memory file", func(s *sandbox, size int) json.RawMessage {
		s.remember(s.memoryFile(size/100, 0, size/perItem))
		return jsonOf(tools.RememberArgs{Text: s.sentence()})
	}},
	{"recall", "the memory file and query", func(s *sandbox, size int) json.RawMessage {
		s.remember(s.memoryFile(size/100, size/perItem, 0))
		return jsonOf(tools.RecallArgs{Query: s.prose(size / 10)})
	}},
	{"learn", "the example", func(s *sandbox, size int) json.RawMessage {
		return jsonOf(tools.LearnArgs{Reason: `Never say "seamless"`, Example: s.prose(size)})
	}},
	oneText("route_skills", "the need", "need", generator.prose),
}

// resultOf calls a tool from the command line, to leave something in the store.
func resultOf[Result any](s *sandbox, tool string, arguments json.RawMessage) (result Result) {
	s.note(json.Unmarshal(s.run(arguments, s.binary, "call", tool), &result))
	return result
}
