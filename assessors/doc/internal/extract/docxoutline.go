package extract

import (
	"cmp"
	"encoding/xml"
	"strconv"
	"strings"
)

// listDepth is the number of levels that a Word list has.
const listDepth = 9

// maxSetting bounds a name, number or pattern, which is read again for each paragraph that uses it.
const maxSetting = 255

// A setting is an element that only gives a value.
type setting struct{ Val string }

// UnmarshalXML implements [xml.Unmarshaler].
func (s *setting) UnmarshalXML(d *xml.Decoder, t xml.StartElement) error {
	val := value(t, "val")
	s.Val = cmp.Or(val[:min(len(val), maxSetting)], s.Val)
	return d.Skip()
}

func (s setting) number() int {
	n, _ := strconv.Atoi(s.Val) // an absent number is 0, as in Word
	return n
}

type markProperties struct {
	Deleted *setting `xml:"del"`
	Moved   *setting `xml:"moveFrom"`
	Hidden  *setting `xml:"vanish"`
}

type paragraphProperties struct {
	Style   setting        `xml:"pStyle"`
	List    setting        `xml:"numPr>numId"`
	Level   setting        `xml:"numPr>ilvl"`
	Outline setting        `xml:"outlineLvl"`
	Mark    markProperties `xml:"rPr"`
}

type style struct {
	ID         string              `xml:"styleId,attr"`
	Name       setting             `xml:"name"`
	BasedOn    setting             `xml:"basedOn"`
	Properties paragraphProperties `xml:"pPr"`
}

type listLevel struct {
	Index   int      `xml:"ilvl,attr"`
	Start   setting  `xml:"start"`
	Format  setting  `xml:"numFmt"`
	Pattern setting  `xml:"lvlText"`
	Legal   *setting `xml:"isLgl"`
}

// A scheme is a way of numbering. The lists that use one share its counters.
type scheme struct {
	ID        string      `xml:"abstractNumId,attr"`
	StyleLink setting     `xml:"numStyleLink"`
	Levels    []listLevel `xml:"lvl"`

	// counts holds how many items each level has had since it restarted.
	counts [listDepth]int
}

type list struct {
	ID        string  `xml:"numId,attr"`
	Scheme    setting `xml:"abstractNumId"`
	Overrides []struct {
		Index int        `xml:"ilvl,attr"`
		Start setting    `xml:"startOverride"`
		Level *listLevel `xml:"lvl"`
	} `xml:"lvlOverride"`

	begun bool
}

// An outline holds a document's styles and lists. Word stores no clause numbers:
// it counts the paragraphs as it lays them out, and so does this.
type outline struct {
	Styles  []*style  `xml:"style"`
	Schemes []*scheme `xml:"abstractNum"`
	Lists   []*list   `xml:"num"`

	styles  map[string]*style
	schemes map[string]*scheme
	lists   map[string]*list
}

func (o *outline) index() {
	o.styles, o.schemes, o.lists = map[string]*style{}, map[string]*scheme{}, map[string]*list{}
	for _, s := range o.Styles {
		o.styles[s.ID] = s
	}
	for _, s := range o.Schemes {
		o.schemes[s.ID] = s
	}
	for _, l := range o.Lists {
		o.lists[l.ID] = l
	}
}

// place returns the kind of the next paragraph, and its number if it has one.
func (o *outline) place(p paragraphProperties) (Block, string) {
	name := p.Style.Val
	if s := o.styles[name]; s != nil {
		name = s.Name.Val
	}
	// The bound ends a loop of styles based on each other.
	for s, n := o.styles[p.Style.Val], 0; s != nil && n < listDepth; s, n = o.styles[s.BasedOn.Val], n+1 {
		p.List, p.Level, p.Outline = cmp.Or(p.List, s.Properties.List), cmp.Or(p.Level, s.Properties.Level), cmp.Or(p.Outline, s.Properties.Outline)
	}
	label, listed := o.count(o.lists[p.List.Val], p.Level.number())
	name = strings.ToLower(strings.ReplaceAll(name, " ", ""))
	depth, _ := strconv.Atoi(strings.TrimPrefix(name, "heading"))
	switch {
	case name == "title" || strings.HasPrefix(name, "heading"):
		return Block{Kind: Heading, Level: depth}, label
	case p.Outline.Val != "" && p.Outline.number() < listDepth:
		return Block{Kind: Heading, Level: p.Outline.number() + 1}, label
	case strings.Contains(name, "quot") || name == "blocktext":
		return Block{Kind: Quote}, label
	case strings.Contains(name, "preformatted") || strings.HasSuffix(name, "code"):
		return Block{Kind: Code}, label
	case listed:
		return Block{Kind: Item}, label
	}
	return Block{}, ""
}

// count advances a list at one level and returns that item's label.
func (o *outline) count(l *list, at int) (label string, listed bool) {
	s := o.schemeOf(l)
	if s == nil || at < 0 || at >= listDepth {
		return "", false
	}
	levels := l.levels(s)
	s.counts[at]++
	clear(s.counts[at+1:])
	if levels[at].Format.Val == "bullet" {
		return "", true
	}
	label = levels[at].Pattern.Val
	for i, level := range levels[:at+1] {
		if levels[at].Legal != nil {
			level.Format.Val = "decimal"
		}
		s.counts[i] = max(s.counts[i], 1)
		label = strings.Replace(label, "%"+strconv.Itoa(i+1), formatNumber(level.Start.number()+s.counts[i]-1, level.Format.Val), 1)
	}
	return label[:min(len(label), maxLabel)], true
}

// maxLabel bounds a label, which is repeated on every item.
const maxLabel = 120

func (o *outline) schemeOf(l *list) *scheme {
	if l == nil {
		return nil
	}
	s := o.schemes[l.Scheme.Val]
	if s != nil && s.StyleLink.Val != "" && o.styles[s.StyleLink.Val] != nil {
		if linked := o.lists[o.styles[s.StyleLink.Val].Properties.List.Val]; linked != nil {
			return o.schemes[linked.Scheme.Val]
		}
	}
	return s
}

// levels applies the list's overrides to its scheme. A list that sets its own
// start restarts the count when it is first used.
func (l *list) levels(s *scheme) (levels [listDepth]listLevel) {
	for _, level := range s.Levels[:min(len(s.Levels), listDepth)] {
		if level.Index >= 0 && level.Index < listDepth {
			levels[level.Index] = level
		}
	}
	for _, o := range l.Overrides[:min(len(l.Overrides), listDepth)] {
		if o.Index < 0 || o.Index >= listDepth {
			continue
		}
		if o.Level != nil {
			levels[o.Index] = *o.Level
		}
		levels[o.Index].Start = cmp.Or(o.Start, levels[o.Index].Start)
		if o.Start.Val != "" && !l.begun {
			s.counts[o.Index] = 0
		}
	}
	l.begun = true
	return levels
}
