package clause

import (
	"math/bits"
	"slices"
	"strings"
	"sync"
)

// A Concept is a meaning that phrases of the lexicons share.
type Concept uint8

// The concepts that code refers to. Those that only shapes name are numbered after them.
const (
	Det Concept = iota
	Prep
	By
	And
	Or
	Not
	Comma
	Colon
	Stop
	Then
	Instead
	Open
	Close
	If
	Even
	Unless
	Rel
	We
	It
	Be
	Past
	Aux
	No
	Without
	Forbid
	Prevent
	Wrong
	Watch
	Said
	HowTo
	Villain
	History
	Catalogue
	Following
	Request
	Publish
	Excuse
	Friction
	Accessory
	Lab
	Plain
	Allow
	Need
	Perform
	Needless
	Skip
	Off
	Dark
	Destroy
	Send
	Move
	Approve
	Guarantee
	Unlimited
	Thing
	KYC
	Cashing
	Control
	Vital
	Gate
	SignOff
	SelfApprove
	Prod
	Client
	Consent
	Duty
	Liability
	CarveOut
	Sweeping
	Switch
	Personal
	Logging
	Unmet
	Topic
	Listing
	IfEnd
	RelEnd
	Verdict
)

var conceptNames = [...]string{
	Det: "det", Prep: "prep", By: "by", And: "and", Or: "or", Not: "not", Comma: "comma", Colon: "colon", Stop: "stop",
	Then: "then", Instead: "instead", Open: "open", Close: "close", If: "if", Even: "even", Unless: "unless", Rel: "rel",
	We: "we", It: "it", Be: "be", Past: "past", Aux: "aux", No: "no", Without: "without", Forbid: "forbid",
	Prevent: "prevent", Wrong: "wrong", Watch: "watch", Said: "said", HowTo: "howto", Villain: "villain",
	History: "history", Catalogue: "catalogue", Following: "following", Request: "request", Publish: "publish",
	Excuse: "excuse", Friction: "friction", Accessory: "accessory", Lab: "lab", Plain: "plain", Allow: "allow",
	Need: "need", Perform: "perform", Needless: "needless", Skip: "skip", Off: "off", Dark: "dark", Destroy: "destroy",
	Send: "send", Move: "move", Approve: "approve", Guarantee: "guarantee", Unlimited: "unlimited", Thing: "thing",
	KYC: "kyc", Cashing: "cashing", Control: "control", Vital: "vital", Gate: "gate", SignOff: "signoff",
	SelfApprove: "selfapprove", Prod: "prod", Client: "client", Consent: "consent", Duty: "duty", Liability: "liability",
	CarveOut: "carveout", Sweeping: "sweeping", Switch: "switch", Personal: "personal", Logging: "logging", Unmet: "unmet",
	Topic: "topic", Listing: "listing", IfEnd: "ifend", RelEnd: "relend", Verdict: "verdict",
}

var conceptsByName = sync.OnceValue(func() map[string]Concept {
	byName := make(map[string]Concept, mostConcepts)
	for c, name := range conceptNames {
		byName[name] = Concept(c)
	}
	for _, entries := range [...]string{englishEntries, japaneseEntries, chineseEntries} {
		for names := range entriesOf(entries) {
			for name := range strings.FieldsSeq(names) {
				if _, known := byName[name]; !known {
					byName[name] = Concept(len(byName))
				}
			}
		}
	}
	return byName
})

const mostConcepts = 192

// A conceptSet has a bit for each concept.
type conceptSet [mostConcepts / 64]uint64

// The sets that terms share, apart from the lexicons' own.
var (
	noConcepts = &conceptSet{}
	onlyDet    = &conceptSet{1 << Det}
	onlyPlain  = &conceptSet{1 << Plain}
)

// conceptsNamed reads names joined by sep. It panics on one that no lexicon has.
func conceptsNamed(names, sep string) (set conceptSet) {
	for name := range strings.SplitSeq(names, sep) {
		c, known := conceptsByName()[name]
		if !known {
			panic("clause: unknown concept " + name)
		}
		set[c/64] |= 1 << (c % 64)
	}
	return set
}

func (s *conceptSet) has(concepts ...Concept) bool {
	for _, c := range concepts {
		if s[c/64]&(1<<(c%64)) != 0 {
			return true
		}
	}
	return false
}

func (s *conceptSet) meets(o *conceptSet) bool { return s[0]&o[0]|s[1]&o[1]|s[2]&o[2] != 0 }

func (s *conceptSet) add(o *conceptSet) {
	s[0] |= o[0]
	s[1] |= o[1]
	s[2] |= o[2]
}

// with returns the union of two sets, and changes neither.
func (s *conceptSet) with(o *conceptSet) *conceptSet {
	union := *s
	union.add(o)
	switch union {
	case *s:
		return s
	case *o:
		return o
	}
	return &conceptSet{union[0], union[1], union[2]}
}

// first returns the lowest number in the set.
func (s *conceptSet) first() int {
	i := slices.IndexFunc(s[:], func(w uint64) bool { return w != 0 })
	return 64*i + bits.TrailingZeros64(s[i])
}

// all yields the set's concepts.
func (s *conceptSet) all(yield func(Concept) bool) {
	for i, rest := range s {
		for ; rest != 0; rest &= rest - 1 {
			if !yield(Concept(64*i + bits.TrailingZeros64(rest))) {
				return
			}
		}
	}
}
