package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/ciformat"
	"github.com/edagent/ed-agent/internal/english"
	"github.com/edagent/ed-agent/internal/render"
	"github.com/edagent/ed-agent/tools"
)

var auditFormats = []string{"text", "json", "sarif", "github", "markdown"}

// An auditOutput says how an audit is printed, which files it is also written
// to, and what fails it.
type auditOutput struct {
	app            *app
	format, failOn string
	reports        []string

	// These are set by parse.
	threshold ciformat.Threshold
	files     []reportFile
}

type reportFile struct{ format, path string }

func (o *auditOutput) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&o.format, "format", "text", "print the result in this `format`: "+strings.Join(auditFormats, ", "))
	flags.StringArrayVar(&o.reports, "report", nil, "also write the result to a file, as `FORMAT=FILE` (repeatable)")
	flags.StringVar(&o.failOn, "fail-on", string(rule.High), "the lowest `severity` that exits 2: "+strings.Join(ciformat.Thresholds, ", "))
}

// parse checks the flags before the audit, whose check may take minutes.
func (o *auditOutput) parse(cmd *cobra.Command) (err error) {
	if o.format, err = parseFormat(o.format); err != nil {
		return err
	}
	if o.app.json {
		if cmd.Flags().Changed("format") && o.format != "json" {
			return fmt.Errorf("give --json or --format %s, not both; --report json=FILE writes JSON as well", o.format)
		}
		o.format = "json"
	}
	for _, report := range o.reports {
		format, path, _ := strings.Cut(report, "=")
		if path == "" {
			return fmt.Errorf("--report takes FORMAT=FILE, such as sarif=audit.sarif, not %q", report)
		}
		if format, err = parseFormat(format); err != nil {
			return err
		}
		o.files = append(o.files, reportFile{format, path})
	}
	o.threshold, err = ciformat.ParseThreshold(o.failOn)
	return err
}

func parseFormat(name string) (string, error) {
	if name = strings.ToLower(name); !slices.Contains(auditFormats, name) {
		return "", english.Unknown("format", name, auditFormats)
	}
	return name, nil
}

// write prints the audit, writes its files, and sets the exit code.
func (o *auditOutput) write(audit *tools.Audit, args tools.DeliberateArgs) error {
	report := ciformat.Report{Audit: audit, Input: redact.Text(filepath.ToSlash(args.Path)), Version: buildVersion()}
	failures := []error{o.print(report)}
	for _, file := range o.files {
		if err := file.write(report); err != nil {
			failures = append(failures, fmt.Errorf("cannot write the %s report: %w", file.format, err))
		}
	}
	o.app.exit = o.threshold.Exit(audit, args.Strict)
	if o.app.exit != audit.Exit() {
		o.app.status(fmt.Sprintf("--fail-on %s changes the exit code from %d to %d.\n", o.threshold, audit.Exit(), o.app.exit))
	}
	return errors.Join(failures...)
}

func (o *auditOutput) print(report ciformat.Report) error {
	if o.format == "text" {
		return o.app.print(report.Audit) // fitted to the terminal
	}
	text, err := encode(report, o.format)
	if err == nil {
		_, err = o.app.stdout.WriteString(text)
	}
	return err
}

func (f reportFile) write(report ciformat.Report) error {
	text, err := encode(report, f.format)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(f.path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(f.path, []byte(text), 0o644)
}

func encode(report ciformat.Report, format string) (string, error) {
	switch format {
	case "json":
		data, err := tools.JSON(report.Audit, true)
		return string(data) + "\n", err
	case "sarif":
		return report.SARIF()
	case "github":
		return report.GitHub(), nil
	case "markdown":
		return report.Markdown(), nil
	}
	var p render.Printer
	report.Audit.Render(&p)
	return p.String(), nil
}
