package doc

import (
	"slices"
	"strings"
	"sync"
)

// A form is one kind of comment or string.
type form struct {
	open string
	// close is empty for a comment that runs to the end of the line.
	close   string
	comment bool
	// escapes means that a backslash protects the next byte.
	escapes bool
	// multiline forms stay open across lines. Others that find no close on
	// their line are not strings at all: an apostrophe in JSX text, say.
	multiline bool
	nests     bool
	// spaced forms open only at the start of a word, as # does in a shell.
	spaced bool
	// docstring forms are comments when they start a statement.
	docstring bool
	// char forms hold one character, which tells them from Rust's lifetimes.
	char bool
	// apostrophe forms do not open against a word, as in the "don't" of JSX text.
	apostrophe bool
	// template forms hold code between ${ and }.
	template bool
	// matters holds the bytes that can close the form, or put off its close.
	matters *byteSet
}

// A syntax lists a language's forms, longest opening first.
type syntax struct {
	forms []form
	// regexps means that a slash where a value is expected opens a literal.
	regexps  bool
	heredocs bool
	// opens marks the bytes at which anything can start.
	opens byteSet
	// shared holds, for each multi-line form, a byte that is in both its opening and its close.
	shared []byte
}

var syntaxes = sync.OnceValue(func() map[Lang]*syntax {
	var (
		slashes  = form{open: "//", comment: true}
		block    = form{open: "/*", close: "*/", comment: true, multiline: true}
		nested   = form{open: "/*", close: "*/", comment: true, multiline: true, nests: true}
		hash     = form{open: "#", comment: true}
		wordHash = form{open: "#", comment: true, spaced: true}
		markup   = form{open: "<!--", close: "-->", comment: true, multiline: true}
		double   = form{open: `"`, close: `"`, escapes: true}
		single   = form{open: "'", close: "'", escapes: true}
		literal  = form{open: "'", close: "'"}
		char     = form{open: "'", close: "'", escapes: true, char: true}
		triple   = form{open: `"""`, close: `"""`, multiline: true}
		triple1  = form{open: "'''", close: "'''", multiline: true}
	)
	table := map[Lang]*syntax{
		Go:         {forms: []form{slashes, block, double, char, {open: "`", close: "`", multiline: true}}},
		JavaScript: {forms: []form{slashes, block, double, {open: "'", close: "'", escapes: true, apostrophe: true}, {open: "`", close: "`", escapes: true, multiline: true, template: true}}, regexps: true},
		Python: {forms: []form{
			hash,
			{open: `"""`, close: `"""`, escapes: true, multiline: true, docstring: true},
			{open: "'''", close: "'''", escapes: true, multiline: true, docstring: true},
			double, single,
		}},
		Java:   {forms: []form{slashes, block, {open: `"""`, close: `"""`, escapes: true, multiline: true}, double, char}},
		Kotlin: {forms: []form{slashes, nested, triple, double, char}},
		Scala:  {forms: []form{slashes, nested, triple, double, char}},
		Swift:  {forms: []form{slashes, nested, triple, double}},
		Groovy: {forms: []form{slashes, block, triple, triple1, double, single}},
		Dart:   {forms: []form{slashes, block, triple, triple1, double, single}},
		Rust: {forms: []form{
			slashes, nested,
			{open: `r###"`, close: `"###`, multiline: true},
			{open: `r##"`, close: `"##`, multiline: true},
			{open: `r#"`, close: `"#`, multiline: true},
			{open: `r"`, close: `"`, multiline: true},
			{open: `"`, close: `"`, escapes: true, multiline: true},
			char,
		}},
		CSharp:     {forms: []form{slashes, block, triple, {open: `@"`, close: `"`, multiline: true}, {open: `@$"`, close: `"`, multiline: true}, double, char}},
		C:          {forms: []form{slashes, block, double, char}},
		PHP:        {forms: []form{slashes, block, {open: "# ", comment: true}, double, single}},
		Ruby:       {forms: []form{hash, {open: "=begin", close: "=end", comment: true, multiline: true, spaced: true}, double, single, {open: "`", close: "`", escapes: true}}, regexps: true, heredocs: true},
		SQL:        {forms: []form{{open: "--", comment: true}, block, literal}},
		Shell:      {forms: []form{wordHash, double, literal}, heredocs: true},
		PowerShell: {forms: []form{{open: "<#", close: "#>", comment: true, multiline: true}, wordHash, {open: `"`, close: `"`}, literal}},
		Make:       {forms: []form{wordHash, double, literal}},
		Docker:     {forms: []form{wordHash, double, literal}},
		HCL:        {forms: []form{hash, slashes, block, double}, heredocs: true},
		YAML:       {forms: []form{wordHash, double, {open: "'", close: "'", spaced: true}}},
		TOML:       {forms: []form{hash, triple, triple1, double, literal}},
		JSON:       {forms: []form{slashes, block, double}},
		INI:        {forms: []form{wordHash, {open: "; ", comment: true, spaced: true}, double}},
		XML:        {forms: []form{markup, {open: `"`, close: `"`}}},
		HTML:       {forms: []form{markup, {open: `"`, close: `"`}}},
		CSS:        {forms: []form{block, {open: "//", comment: true, spaced: true}, double, single}},
		Unknown:    {forms: []form{{open: "# ", comment: true, spaced: true}, {open: "//", comment: true, spaced: true}, double}},
	}
	for _, s := range table {
		s.prepare()
	}
	return table
})

func (s *syntax) prepare() {
	for i := range s.forms {
		f := &s.forms[i]
		s.opens[f.open[0]] = true
		if f.close != "" {
			f.matters = &byteSet{'\\': f.escapes, '{': f.template, '}': f.template}
			f.matters[f.open[0]], f.matters[f.close[0]] = true, true
		}
		if !f.multiline {
			continue
		}
		if c := f.close[strings.IndexAny(f.close, f.open)]; !slices.Contains(s.shared, c) {
			s.shared = append(s.shared, c)
		}
	}
	s.opens['/'] = s.opens['/'] || s.regexps
	s.opens['<'] = s.opens['<'] || s.heredocs
	s.opens['\\'] = true
}
