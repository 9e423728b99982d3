package contract

import (
	"strconv"
	"strings"

	"github.com/edagent/ed-agent/internal/text/rx"
)

const hanDigits = `[0-9一二三四五六七八九十百]+`

var openingNumber = rx.New(`^(?:(?i:section|article|clause|§) ?(\d{1,3}(?:\.\d{1,3})*|[IVXL]+)(?:$|[.:]? ?$|[.:] |\.? ?[-–—]| [A-Z"])` +
	`|(\d{1,3}(?:\.\d{1,3})+)\.?(?:$|[^\d%]) ?|(\d{1,3})(?:[.)、．](?:$|[^\d])| +[A-Z]| [-–—])|([IVX]+)\.(?: |$)|第(` + hanDigits + `)[条條](?:$|[ （(【：:、]|[^のにでをはがと及又第约规所的中项])|([一二三四五六七八九十]+)、)`)

// clauseNumber returns the number that opens text, in digits and without leading zeros, or "".
func clauseNumber(text string) string {
	if text == "" || text[0] < 0x80 && !strings.ContainsRune("0123456789SACIVXsac", rune(text[0])) {
		return ""
	}
	if groups := openingNumber.Groups(head(text, 32)); groups != nil {
		return plainNumber(strings.Join(groups[1:], ""))
	}
	return ""
}

// plainNumber rewrites "IV", "十四" and "4.01" as "4", "14" and "4.1".
func plainNumber(number string) string {
	parts := strings.Split(strings.TrimSuffix(number, ".0"), ".")
	for i, part := range parts {
		n, err := strconv.Atoi(part)
		if err != nil {
			n = max(romanValue(part), hanValue(part))
		}
		parts[i] = strconv.Itoa(n)
	}
	return strings.Join(parts, ".")
}

func romanValue(numeral string) int {
	total, last := 0, 0
	for _, r := range numeral {
		i := strings.IndexRune("IVXL", r)
		if i < 0 {
			return 0
		}
		value := [...]int{1, 5, 10, 50}[i]
		if total += value; value > last {
			total -= 2 * last
		}
		last = value
	}
	return total
}

func hanValue(numeral string) int {
	total, digit := 0, 0
	for _, r := range numeral {
		switch r {
		case '百':
			total, digit = total+max(digit, 1)*100, 0
		case '十':
			total, digit = total+max(digit, 1)*10, 0
		default:
			digit = (strings.IndexRune("一二三四五六七八九", r) + len("一")) / len("一")
		}
	}
	return total + digit
}

// An outline holds the clause numbers of an agreement.
type outline struct {
	// clauses holds each number's statements, its subclauses' included.
	clauses map[string][]*statement
	// divided holds the numbers that have numbered subclauses, and restarts says that some number is used twice.
	divided  map[string]bool
	restarts bool
	// titles holds each clause's title without its number, and titled the reverse.
	titles, titled map[string]string
	// hasItem remembers, by number and letter, whether a clause has that item.
	hasItem map[string]bool
}

// Text taken from a PDF often runs a clause's number into the paragraph before it.
var (
	inlineNumber = newWording(`(?:(\d{1,2}(?:\.\d{1,2})+)\.? ["(]?[A-Za-z]|(\d{1,2})\.(?: [A-Z]|$)|(?:ARTICLE|SECTION) (\d{1,2}|[IVX]+)\b)`)
	citing       = rx.New(`(?:sections?|clauses?|articles?|paragraphs?|§|\band|\bor|through|\bto|[\d.$]) ?$`)
	titleText    = rx.New(`^(?:(?:section|article|clause) )?[\d.ivx]+[.:)]? (?:[-–—] )?([a-z][a-z ,&-]+)\.?$`)
)

func (a *agreement) outline() outline {
	o := outline{clauses: map[string][]*statement{}, divided: map[string]bool{}, titles: map[string]string{}, titled: map[string]string{}, hasItem: map[string]bool{}}
	var open []string
	for _, s := range a.statements {
		if s.number != "" {
			o.restarts = o.restarts || o.clauses[s.number] != nil
			open = o.add(s.number)
			if m := titleText.Groups(head(s.Lower, longestTitle)); m != nil && o.titles[s.number] == "" {
				o.titles[s.number], o.titled[m[1]] = m[1], s.number
			}
		}
		for _, number := range open {
			o.clauses[number] = append(o.clauses[number], s)
		}
		o.addInline(s)
	}
	return o
}

func (o outline) addInline(s *statement) {
	found := s.indexes(inlineNumber, s.Text)
	if found == nil || !strings.ContainsAny(s.Text, "0123456789") && !strings.Contains(s.Text, "ARTICLE") {
		return
	}
	for _, m := range found {
		if m[6] >= 0 || !citing.Match(tail(s.Lower[:m[0]], 12)) {
			o.add(plainNumber(s.Text[max(m[2], m[4], m[6]):max(m[3], m[5], m[7])]))
		}
	}
}

// add records a number and returns it with its ancestors.
func (o outline) add(number string) (lineage []string) {
	for {
		if lineage = append(lineage, number); o.clauses[number] == nil {
			o.clauses[number] = []*statement{}
		}
		if number = parentOf(number); number == "" {
			return lineage
		}
		o.divided[number] = true
	}
}

func parentOf(number string) string { return number[:max(0, strings.LastIndexByte(number, '.'))] }

// lacks reports whether a number is surely absent. Where lists restart, "4.2"
// may be the second item under clause 4.
func (o outline) lacks(number string) bool {
	if o.clauses[number] != nil {
		return false
	}
	parent := parentOf(number)
	return parent == "" || o.lacks(parent) || o.divided[parent] || !o.restarts
}
