package clause

import (
	"github.com/edagent/ed-agent/internal/text/ascii"
	"strings"
)

// A wordID numbers a word of a vocabulary, from 1.
type wordID uint16

// bit stands for the word, and for some others, in a mask.
func (id wordID) bit() uint64 { return 1 << (id % 64) }

// A vocabulary holds the tokens of a lexicon's phrases. It is
// a hash table that compares a short word as one number.
type vocabulary struct {
	slots *[1 << slotBits]wordID
	words []word
}

// slotBits makes room for several times the words of any lexicon.
const slotBits = 14

// spelt is a word's text, with its key.
type spelt struct {
	key  uint64
	text string
}

func (s *spelt) is(key uint64, text string) bool {
	return s.key == key && len(s.text) == len(text) && (len(text) <= keyBytes || s.text == text)
}

type word struct {
	spelt
	// followers has the bit of each word that comes second in a phrase that this one opens.
	followers uint64
	// node holds the concepts of the word alone, and the edges of the phrases that it opens.
	node
}

func newVocabulary() vocabulary {
	return vocabulary{slots: new([1 << slotBits]wordID), words: make([]word, 1, 2048)}
}

// keyBytes is the length up to which a word's key holds every byte of it.
const keyBytes = 8

// keyOf packs the bytes at both ends of a word, which is not empty.
func keyOf(text string) uint64 {
	if len(text) < 4 {
		return uint64(text[0]) | uint64(text[len(text)/2])<<8 | uint64(text[len(text)-1])<<16
	}
	return uint64(fourBytes(text)) | uint64(fourBytes(text[len(text)-4:]))<<32
}

func fourBytes(s string) uint32 {
	_ = s[3]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

// hash is best in its top bits.
func hash(key uint64, text string) uint64 { return (key + uint64(len(text))) * 0x9e3779b97f4a7c15 }

// slot returns the place of a word's ID, which is 0 for an unknown one.
func (v *vocabulary) slot(text string) *wordID {
	key := keyOf(text)
	for i := hash(key, text) >> (64 - slotBits); ; i++ {
		if id := &v.slots[i%(1<<slotBits)]; *id == 0 || v.words[*id].is(key, text) {
			return id
		}
	}
}

func (v *vocabulary) intern(text string) wordID {
	id := v.slot(text)
	if *id == 0 {
		*id, v.words = wordID(len(v.words)), append(v.words, word{spelt: spelt{keyOf(text), text}})
	}
	return *id
}

// forms packs the IDs of the words that a token may be. There are at most four.
type forms uint64

func (f forms) first() wordID { return wordID(f) }
func (f forms) rest() forms   { return f >> 16 }

func (f forms) has(id wordID) bool {
	for f != 0 && f.first() != id {
		f = f.rest()
	}
	return f != 0
}

func (v *vocabulary) addForm(f forms, text string) forms {
	if id := *v.slot(text); id != 0 {
		return f<<16 | forms(id)
	}
	return f
}

// formsOf looks up a token and the dictionary forms it might be inflected from.
// Wrong guesses are harmless, as the vocabulary does not hold them.
func (v *vocabulary) formsOf(text string) forms {
	f := forms(*v.slot(text))
	switch {
	case ascii.IsDigit(text[0]):
		if len(text) == 4 && (text[:2] == "19" || text[:2] == "20") {
			f = v.addForm(f, "yyyy")
		}
		return v.addForm(f, "nn")
	case strings.HasSuffix(text, "es"):
		return v.addStems(v.addStems(f, text, "s"), text, "es")
	case strings.HasSuffix(text, "s"):
		return v.addStems(f, text, "s")
	case strings.HasSuffix(text, "ed"):
		return v.addStems(f, text, "ed")
	case strings.HasSuffix(text, "ing"):
		return v.addStems(f, text, "ing")
	}
	return f
}

func (v *vocabulary) addStems(f forms, text, ending string) forms {
	stem := text[:len(text)-len(ending)]
	if len(stem) < 2 || stem == "not" {
		return f
	}
	last := len(stem) - 1
	if last > 1 {
		f = v.addForm(f, stem)
	}
	switch {
	case ending == "s":
	case stem[last] == 'i':
		return v.addForm(f, stem[:last]+"y")
	case stem[last] == stem[last-1]:
		return v.addForm(f, stem[:last])
	case ending != "es":
		return v.addForm(f, stem+"e")
	}
	return f
}
