package grounding

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// maxRepoFile is the largest file that is searched for a named symbol.
const maxRepoFile = 2 << 20

var (
	// located finds a file that a sentence says something is in.
	located = rx.New("(?i)\\b(?:(?:is|are) (?:\\w+ )?(?:defined|declared|implemented|located|documented|described|listed|configured|set|found|handled) in|(?:is|are|lives?|resides?) in|see) `?([\\w.-]+(?:/[\\w.-]+)*\\.[a-z]{1,5})\\b|" +
		"`?([\\w.-]+(?:/[\\w.-]+)*\\.[a-z]{1,5})`? ?(?:(?:defines|declares|exports)\\b|[にで](?:定義|実装|記載|あり)|中(?:定义|实现))")
	symbol  = rx.New("`([A-Za-z_][\\w.]*)(?:\\(\\))?`")
	notHere = rx.New(`(?i)\b(?:your|not|no longer|never|will|would|should|if|new|e\.g|example|generated|created|output)\b|n't`)
)

// A repository checks what sentences say about the project's files.
type repository struct {
	fs    fs.FS
	texts map[string]string
}

// judge checks a sentence that places something in a named file. from is the sentence's own file.
func (r repository) judge(from string, s *doc.Sentence) (judgement, bool) {
	if !s.Authored() {
		return judgement{}, false
	}
	groups := located.Groups(s.Text)
	if groups == nil || notHere.Match(s.Text) {
		return judgement{}, false
	}
	name := groups[1] + groups[2]
	file, absent := r.find(from, name)
	if file == "" {
		return verdict(Ungrounded, fmt.Sprintf("The repository has no file %s.", name), ""), absent
	}
	found := verdict(Grounded, fmt.Sprintf("The repository has %s. What the file does was not checked.", file), file)
	for _, named := range symbol.AllGroups(s.Text) {
		if named[1] == name {
			continue
		}
		text, ok := r.read(file)
		if !ok {
			return judgement{}, false
		}
		at := strings.Index(text, named[1][strings.LastIndexByte(named[1], '.')+1:])
		if at < 0 {
			return verdict(Ungrounded, fmt.Sprintf("%s does not mention %s.", file, named[1]), file), true
		}
		start := strings.LastIndexByte(text[:at], '\n') + 1
		line, _, _ := strings.Cut(text[start:], "\n")
		found = verdict(Grounded, fmt.Sprintf("%s holds %s.", file, named[1]), cite(file, strings.TrimSpace(line), at-start))
	}
	return found, true
}

// find resolves a name from the root or from the folder of the file that gives it. A name is
// absent only when its folder is there, since "config.yaml" or "a/b.go" may be anybody's.
func (r repository) find(from, name string) (file string, absent bool) {
	for _, candidate := range slices.Compact([]string{path.Clean(name), path.Join(path.Dir(from), name)}) {
		if !fs.ValidPath(candidate) {
			continue
		}
		_, err := fs.Stat(r.fs, candidate)
		if err == nil {
			return candidate, false
		}
		if errors.Is(err, fs.ErrNotExist) && strings.Contains(path.Clean(name), "/") {
			_, err = fs.Stat(r.fs, path.Dir(candidate))
			absent = absent || err == nil
		}
	}
	return "", absent
}

func (r repository) read(file string) (string, bool) {
	text, known := r.texts[file]
	if known {
		return text, true
	}
	if info, err := fs.Stat(r.fs, file); err != nil || info.Size() > maxRepoFile {
		return "", false
	}
	data, err := fs.ReadFile(r.fs, file)
	if err != nil {
		return "", false
	}
	r.texts[file] = string(data)
	return string(data), true
}
