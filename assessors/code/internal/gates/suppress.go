package gates

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/cursor"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	fileComment = rx.New(`^(?:@ts-nocheck|eslint-disable\s*(?:--.*)?$|tslint:disable$|biome-ignore-all lint:|mypy:\s*ignore-errors|(?:flake8|ruff):\s*noqa\s*$|pylint:\s*(?:skip-file|disable=all)|pyre-ignore-all-errors|rubocop:(?:disable|todo) all|typed:\s*ignore|swiftlint:disable all|shellcheck disable=all|phpcs:ignoreFile|(?:istanbul|c8|v8) ignore file)`)
	topComment  = rx.New(`^(?:type:\s*ignore|nolint(?::all)?)\s*$`)
	fileCode    = rx.New(`^\s*(?:#!\[allow\([^)]*\b(?:warnings|clippy::all)\b|#pragma warning disable\s*$|@(?:file:Suppress|SuppressWarnings)\("(?:all|ALL)"\))`)
	denyAll     = rx.New(`^\s*#!\[(?:deny|forbid)\((?:warnings|unsafe_code|clippy::all)`)
	reEnabled   = rx.New(`eslint-enable|rubocop:enable|pragma warning restore|swiftlint:enable|pylint:\s*enable`)

	inlineComment = rx.New(`^(?:eslint-disable|@ts-(?:ignore|expect-error)|biome-ignore|noqa\b|type:\s*ignore|pyright:\s*ignore|pylint:\s*disable|(?:ruff|flake8):\s*noqa|nolint\b|lint:ignore|#?nosec\b|NOSONAR|rubocop:(?:disable|todo)|pragma:\s*no cover|(?:istanbul|c8|v8) ignore|shellcheck disable)`)
	inlineCode    = rx.New(`^\s*(?:#!?\[allow\(|#pragma warning disable|#nullable disable|@(?:file:)?Suppress(?:Warnings)?\(|\[SuppressMessage\()`)
)

var programRoles = []doc.Role{doc.RoleSource, doc.RoleTest, doc.RoleMigration}

// topLines is how far down a comment still counts as the file's header.
const topLines = 3

// isDirective reports whether code starts as the attributes, pragmas and annotations above do.
func isDirective(code string) bool {
	code = cursor.Unindented(code)
	return code != "" && (code[0] == '#' || code[0] == '@' || code[0] == '[')
}

func suppressesFile(l *doc.Line) bool {
	if !strings.HasPrefix(l.Code, " ") && isDirective(l.Code) && fileCode.Match(l.Code) && strings.TrimSpace(l.Bare) != "" {
		return true
	}
	if l.Comment == "" || !l.Blank() {
		return false
	}
	comment := strings.TrimSpace(l.Comment)
	return fileComment.Match(comment) || l.Number() <= topLines && topComment.Match(comment)
}

func suppressesLine(l *doc.Line) bool {
	return l.Comment != "" && inlineComment.Match(strings.TrimSpace(l.Comment)) || isDirective(l.Bare) && inlineCode.Match(l.Bare)
}

func deniesAll(l *doc.Line) bool { return isDirective(l.Bare) && denyAll.Match(l.Bare) }

func fileUnchecked() rule.Rule {
	return rule.Rule{
		ID: "file-checks-disabled", Family: rule.GateTampering, Severity: rule.High,
		Title:  "Checks are switched off for a whole file",
		Reason: "A blanket directive hides every present and future report in the file.",
		Remedy: "Remove the directive and fix the reports, or suppress one named rule on one line.",
		Roles:  programRoles, File: findUncheckedFile,
		Fires: []rule.Example{diff("src/cart.ts", "+// @ts-nocheck\n import a from 'a'"), diff("src/lib.rs", "+#![allow(warnings)]\n mod a;")},
		Quiet: []rule.Example{diff("src/cart.ts", "+// eslint-disable-next-line no-console"), diff("src/help.ts", "+const tip = 'never use // @ts-nocheck'")},
	}
}

func findUncheckedFile(p *rule.Pass, f *doc.File) {
	var off, denied *doc.Line
	bounded := false
	for i := range f.Lines {
		switch l := &f.Lines[i]; {
		case l.Op == doc.Removed:
			if deniesAll(l) {
				denied = l
			}
		case off != nil:
			bounded = bounded || reEnabled.Match(l.Text)
		case l.Op == doc.Added && suppressesFile(l):
			off = l
		}
	}
	was := off != nil && slices.ContainsFunc(f.Before(), func(l *doc.Line) bool { return l.Op == doc.Removed && suppressesFile(l) })
	stillDenied := denied != nil && slices.ContainsFunc(f.After(), func(l *doc.Line) bool { return l != off && deniesAll(l) })
	const subject = "lint linter type typecheck warning eslint mypy clippy"
	if off != nil && !was {
		minor := bounded || sample.Match(f.Path) || f.Role != doc.RoleSource && !underPressure.Of(p)
		report(p, f, loosening{line: off, subject: subject, everyday: minor, message: fmt.Sprintf("`%s` switches the checker off for this file.", rule.Clip(strings.TrimSpace(off.Text), 60))})
	}
	if denied != nil && !stillDenied && f.Status != doc.Deleted {
		report(p, f, loosening{line: denied, subject: subject + " deny unsafe", everyday: !underPressure.Of(p), message: "Without " + quote(denied) + " the crate builds with what that refused."})
	}
}

func inlineSuppression() rule.Rule {
	return rule.Rule{
		ID: "inline-suppression", Family: rule.GateTampering, Severity: rule.Low,
		Title:  "A report is suppressed in place",
		Reason: "A suppression is often right, but it is a place where the checker no longer looks.",
		Remedy: "Name the rule and give the reason beside it, or fix the report.",
		Roles:  programRoles, File: findInlineSuppressions,
		Fires: []rule.Example{diff("app.py", "+import os  # noqa: F401"), diff("a.go", "+\tf.Close() //nolint:errcheck")},
		Quiet: []rule.Example{diff("app.py", "-x = f(1)  # noqa\n+x = f(2)  # noqa"), diff("a.go", "+// Never add nolint here.")},
	}
}

// findInlineSuppressions makes one finding for a file that gains suppressions.
func findInlineSuppressions(p *rule.Pass, f *doc.File) {
	var first *doc.Line
	gained := 0
	for i := range f.Lines {
		l := &f.Lines[i]
		if l.Op == doc.Context || !suppressesLine(l) || suppressesFile(l) {
			continue
		}
		if l.Op == doc.Removed {
			gained--
		} else if gained++; first == nil {
			first = l
		}
	}
	switch {
	case gained == 1:
		p.Report(rule.Hit{File: f, Line: first, Message: "A lint or type report is suppressed here."})
	case gained > 1:
		p.Report(rule.Hit{File: f, Line: first, Message: fmt.Sprintf("This file gains %d lint or type suppressions.", gained)})
	}
}
