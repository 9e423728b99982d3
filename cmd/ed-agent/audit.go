package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/heap"
	"github.com/edagent/ed-agent/tools"
)

func (a *app) auditCommand() *cobra.Command {
	var args tools.DeliberateArgs
	var nonGoals, sources []string
	var signoff tools.Signoff
	output := auditOutput{app: a}
	cmd := &cobra.Command{
		Use:   "audit [FILE|-]",
		Short: "Should I trust this change or document?",
		Long: "Audit a diff, a source file or a document. With no file, audit the working tree against HEAD,\n" +
			"untracked files included.\n\nExits 2 for a stopping finding, and 3 for a red line or a failed check.",
		Example: `  ed-agent audit --intent "Fix the leap-year bug" --not "do not change prices"
  ed-agent audit --base main --summary "Adds retries; no API change"
  git show | ed-agent audit -
  ed-agent audit report.md --source figures.txt
  ed-agent audit --base origin/main --format github --report sarif=audit.sarif`,
		Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, file []string) error {
			if err := output.parse(cmd); err != nil {
				return err
			}
			env, err := a.env()
			if err != nil {
				return err
			}
			args.NonGoals, args.Sources = strings.Join(nonGoals, "\n"), sourceArgs(sources)
			if err := a.locate(cmd, &args.Location, file); err != nil {
				return err
			}
			if signoff.By != "" || env.Caller.Signs {
				args.Signoff = &signoff
			}
			audit, err := tools.Deliberate(cmd.Context(), env, args)
			if err != nil {
				return err
			}
			return output.write(audit, args)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&args.Base, "base", "", "compare with this branch, commit or A..B `range`")
	flags.BoolVar(&args.Staged, "staged", false, "audit only what is staged")
	flags.StringVar(&args.Intent, "intent", "", "what the work was meant to achieve")
	flags.StringVar(&args.Done, "done", "", "what done looks like")
	flags.StringArrayVar(&nonGoals, "not", nil, "`non-goals`, separated by semicolons (repeatable)")
	flags.StringVar(&args.Summary, "summary", "", "the author's account of the work, to check against it")
	flags.StringArrayVar(&sources, "source", nil, "a `file` to check claims against (repeatable)")
	flags.StringVar(&args.Verify, "verify", "", "a `command`, or a configured check, to run for a receipt")
	flags.DurationVar(&args.VerifyTimeout, "timeout", 0, "time limit for --verify (default 10m)")
	flags.StringVar(&args.Mission, "mission", "", "code, marketing, contract, finance or optimize (default: detected)")
	flags.StringVar(&args.Jurisdiction, "jurisdiction", "", "us, uk, eu, au, sg or jp")
	flags.StringArrayVar(&args.Resolve, "resolve", nil, "an `answer`, as \"ID: why\" or \"CHECKPOINT: why\" (repeatable)")
	flags.BoolVar(&args.Strict, "strict", false, "exit 2 on any open question")
	flags.StringVar(&signoff.By, "signoff", "", "if the audit is clear, sign it off under this `name`")
	flags.StringVar(&signoff.Out, "out", "out", "`folder` for the sign-off's certificate")
	a.signFlags(cmd)
	output.addFlags(cmd)
	flags.BoolVar(&a.all, "all", false, "show every finding and claim")
	return cmd
}

// locate points at the named file, standard input, or this repository.
func (a *app) locate(cmd *cobra.Command, at *tools.Location, file []string) (err error) {
	switch {
	case len(file) == 0:
		at.Repo = "."
	case file[0] != "-":
		at.Path = file[0]
		// A file that cannot be read is reported when it is loaded.
		if info, err := os.Stat(at.Path); err == nil {
			heap.Expect(info.Size())
		}
	default:
		if at.Data, err = a.readStdin(cmd); err == nil && len(at.Data) == 0 {
			err = doc.ErrEmpty
		}
		heap.Expect(int64(len(at.Data)))
	}
	return err
}

func sourceArgs(paths []string) []tools.SourceArg {
	sources := make([]tools.SourceArg, len(paths))
	for i, path := range paths {
		sources[i].Path = path
	}
	return sources
}
