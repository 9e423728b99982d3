package memory

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// Preferences are the settings that a run applies to options left unset. An
// empty, zero or nil field means no preference.
type Preferences struct {
	Mission      string `json:"mission,omitempty"`
	Jurisdiction string `json:"jurisdiction,omitempty"`
	Tone         string `json:"tone,omitempty"`
	Loop         *bool  `json:"loop,omitempty"`
	LoopMax      int    `json:"loopMax,omitempty"`
	Target       *int   `json:"target,omitempty"`
	Strict       *bool  `json:"strict,omitempty"`
	// Approvals is the least assurance a decision needs: relayed, confirmed or signed.
	Approvals string `json:"approvals,omitempty"`
}

// assurances are the values of approvals, weakest first.
var assurances = []string{"relayed", "confirmed", "signed"}

// Preferences returns the settings in force. A later line wins, except that a
// relayed one never beats a person's and never loosens anything.
func (c Contents) Preferences() Preferences {
	var p Preferences
	for _, origin := range []Origin{Relayed, Person} {
		for _, e := range c.Entries {
			if key, value := e.setting(); e.Origin == origin && e.checkPreference() == nil {
				_ = p.set(key, value)
			}
		}
	}
	return p
}

var keyedText = rx.New(`^([\pL\pN_ -]{1,30}?)\s*(?::\s+|[=：]\s*)(.*)$|^([A-Za-z_-]+):([^/].*|)$`)

// setting returns a preference's key and value, or nothing for other entries.
func (e Entry) setting() (key, value string) {
	if e.Kind != Prefer {
		return "", ""
	}
	found := keyedText.Groups(e.Text)
	if found == nil {
		return "", ""
	}
	return settingKey(found[1] + found[3]), strings.TrimSpace(found[2] + found[4])
}

func settingKey(text string) string {
	key := strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == ' ' || r == '_' }), "-")
	if key == "loopmax" {
		return "loop-max"
	}
	return key
}

// checkPreference rejects a bad value, and a relayed one that would loosen a review.
func (e Entry) checkPreference() error {
	key, value := e.setting()
	var p Preferences
	if err := p.set(key, value); err != nil {
		return fmt.Errorf("the preference %s cannot be %q: %w", key, value, err)
	}
	if e.Origin != Person && (p.Strict != nil && !*p.Strict || p.Approvals == assurances[0]) {
		return needsPerson("set " + key + " to " + value)
	}
	return nil
}

// rigour ranks a preference that guards decisions; it is 0 for any other entry.
func (e Entry) rigour() int {
	var p Preferences
	if p.set(e.setting()) != nil {
		return 0
	}
	if p.Strict != nil && *p.Strict {
		return 1
	}
	return max(0, slices.Index(assurances, p.Approvals))
}

// set applies one setting. An unknown key is no error: it is kept for briefs.
func (p *Preferences) set(key, value string) (err error) {
	switch key {
	case "mission":
		p.Mission, err = oneOf(value, "code", "marketing", "contract", "finance", "optimize")
	case "jurisdiction":
		p.Jurisdiction, err = oneOf(value, "us", "uk", "eu", "au", "sg", "jp")
	case "approvals":
		p.Approvals, err = oneOf(value, assurances...)
	case "tone":
		p.Tone = value
	case "loop":
		p.Loop, err = yesOrNo(value)
	case "strict":
		p.Strict, err = yesOrNo(value)
	case "loop-max":
		p.LoopMax, err = between(value, 1, 100)
	case "target":
		p.Target = new(int)
		*p.Target, err = between(value, 0, 100)
	}
	return err
}

func oneOf(value string, allowed ...string) (string, error) {
	if value = strings.ToLower(value); slices.Contains(allowed, value) {
		return value, nil
	}
	return "", fmt.Errorf("use one of %s", strings.Join(allowed, ", "))
}

func yesOrNo(value string) (*bool, error) {
	switch strings.ToLower(value) {
	case "true", "yes", "on", "1":
		return new(true), nil
	case "false", "no", "off", "0":
		return new(false), nil
	}
	return nil, errors.New("use true or false")
}

func between(value string, low, high int) (int, error) {
	if n, err := strconv.Atoi(value); err == nil && n >= low && n <= high {
		return n, nil
	}
	return 0, fmt.Errorf("use a whole number from %d to %d", low, high)
}
