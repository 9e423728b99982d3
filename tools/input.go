package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/certificate"
	"github.com/edagent/ed-agent/internal/english"
	"github.com/edagent/ed-agent/internal/git"
)

// Location names the work to review, in place of its text.
type Location struct {
	Path   string `json:"path,omitempty" jsonschema_description:"A file to read in place of the text."`
	Repo   string `json:"repo,omitempty" jsonschema_description:"A git working tree, such as \".\". Reviews its change against base, untracked files included. Better than pasting a diff."`
	Base   string `json:"base,omitempty" jsonschema_description:"With repo: the branch, commit or A..B range to compare. Default HEAD."`
	Staged bool   `json:"staged,omitempty" jsonschema_description:"With repo: only what is staged."`
	// Data is the work as bytes, for an adapter that has read it already.
	Data []byte `json:"-"`
	// Change is a change that the adapter has taken from Repo already.
	Change *git.Change `json:"-"`
}

func (l Location) inRepo() bool { return l.Repo != "" || l.Base != "" || l.Staged }

func (l Location) given() bool { return l.inRepo() || l.Path != "" || l.Data != nil }

// SourceArg is a text that claims are checked against.
type SourceArg struct {
	Name string `json:"name,omitempty"`
	Text string `json:"text,omitempty"`
	Path string `json:"path,omitempty" jsonschema_description:"A file to read in place of text."`
}

// work is a loaded input.
type work struct {
	// doc is nil for a repository with no change.
	doc *doc.Document
	// data is the input as it was given, when it was not read from a repository.
	data []byte
	// sha256 stands for data once that is dropped.
	sha256 string
	// repo and change are set when the work was read from a repository.
	repo   *git.Repo
	change *git.Change
}

// dropData frees the input's bytes, and keeps only their digest.
func (w *work) dropData() { w.sha256, w.data = certificate.OfFile("", w.data).Digest.SHA256, nil }

// load reads the work from text or from a location, and hides any credential in
// its names. field names the text's argument in errors.
func (e *Env) load(ctx context.Context, field, text string, at Location) (*work, error) {
	w, err := e.loadAsNamed(ctx, field, text, at)
	if err != nil {
		return nil, err
	}
	w.hideNames()
	return w, nil
}

func (e *Env) loadAsNamed(ctx context.Context, field, text string, at Location) (*work, error) {
	ways := 0
	for _, given := range []bool{text != "" || at.Data != nil, at.Path != "", at.inRepo()} {
		if given {
			ways++
		}
	}
	switch {
	case ways == 0:
		return nil, fmt.Errorf("the input is empty: give %s, a path, or a repo", field)
	case ways > 1:
		return nil, fmt.Errorf("give one of %s, a path, or a repository with its base, not several", field)
	case at.inRepo():
		return e.loadChange(ctx, at)
	case at.Path != "":
		return e.loadFile(at.Path)
	case at.Data == nil:
		at.Data = []byte(text)
	}
	d, err := doc.Parse(at.Data, doc.Options{})
	return &work{doc: d, data: at.Data}, err
}

func (e *Env) loadFile(path string) (*work, error) {
	data, err := e.Access.Read(path)
	if err != nil {
		return nil, err
	}
	d, err := doc.Parse(data, doc.Options{Name: e.Access.Name(path)})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &work{doc: d, data: data}, nil
}

func (e *Env) loadChange(ctx context.Context, at Location) (*work, error) {
	repo, err := e.openRepo(ctx, at.Repo)
	if errors.Is(err, git.ErrNotRepository) {
		return nil, fmt.Errorf("%w: run it in one, or give a diff or a document", err)
	}
	if err != nil {
		return nil, err
	}
	change := at.Change
	if change == nil {
		if change, err = repo.Change(ctx, at.Base, at.Staged); err != nil {
			return nil, err
		}
	}
	return &work{doc: change.Doc, repo: repo, change: change}, nil
}

// openRepo opens the repository round dir. Its whole working tree must be
// readable by the caller, since a change can be anywhere in it.
func (e *Env) openRepo(ctx context.Context, dir string) (*git.Repo, error) {
	dir, err := e.Access.Resolve(cmp.Or(dir, "."))
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file, not a repository: pass it as path", dir)
	}
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	if _, err := e.Access.Resolve(repo.Root); err != nil {
		return nil, err
	}
	return repo, nil
}

func (e *Env) loadSources(args []SourceArg) ([]rule.Source, error) {
	sources := make([]rule.Source, len(args))
	for i, arg := range args {
		name := cmp.Or(arg.Name, arg.Path, fmt.Sprintf("source %d", i+1))
		if (arg.Path == "") == (arg.Text == "") {
			return nil, fmt.Errorf("the source %q needs either text or a path", name)
		}
		w := &work{}
		var err error
		if arg.Path != "" {
			w, err = e.loadFile(arg.Path)
		} else {
			w.doc, err = doc.ParseText(arg.Text)
		}
		if err != nil {
			return nil, fmt.Errorf("the source %q cannot be read: %w", name, err)
		}
		sources[i] = rule.Source{Name: name, Text: w.doc.Text}
	}
	return sources, nil
}

// Jurisdictions lists the values that a jurisdiction argument takes.
var Jurisdictions = []string{"us", "uk", "eu", "au", "sg", "jp"}

// parseMission returns the built-in mission whose rules go with a name, which may be a user's own mission or empty.
func (e *Env) parseMission(name string) (rule.Mission, error) {
	if strings.TrimSpace(name) == "" {
		return "", nil
	}
	d, err := e.mission(name)
	return d.Review, err
}

func oneOf(kind, value string, options []string) (string, error) {
	if value = strings.ToLower(strings.TrimSpace(value)); value != "" && !slices.Contains(options, value) {
		return "", english.Unknown(kind, value, options)
	}
	return value, nil
}
