package contract

import (
	"strings"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// A party is a side's name as written, or one of these two.
type party string

const (
	bothParties  party = "both"
	unknownParty party = ""
)

func (p party) isOne() bool { return p != bothParties && p != unknownParty }

// roles are the words that agreements use in place of a party's name.
const roles = `vendor|supplier|provider|contractor|consultant|customer|client|company|buyer|purchaser|seller|licensor|licensee|` +
	`distributor|reseller|manufacturer|employer|employee|executive|landlord|tenant|lessor|lessee|lender|borrower|` +
	`discloser|recipient|subscriber|freelancer|developer|agency|franchisor|franchisee|dealer|subcontractor|designer|publisher|controller|processor`

var (
	aside       = rx.New(`(?:,[^,;]{3,70},| ?\([^()]*\)| (?:also|only|alone|hereby|further|expressly|irrevocably)|,? (?:inc|ltd|llc|corp|limited|gmbh|plc)\.?)$`)
	mutual      = rx.New(`(?:\bpart(?:y|ies)(?: hereto| to this agreement)?|\b(?:either|each|neither|both)(?: side| of us| of them| of the parties)?| n?or (?:the )?\w+|\b(?:` + roles + `|you|we) and (?:the )?(?:` + roles + `|you|we))$`)
	plainRole   = rx.New(`\b(?:` + roles + `|you|we|party [ab])$`)
	properName  = rx.New(`[A-Z][\w&-]*$`)
	notAParty   = rx.New(`^(?:agreement|contract|it|term|terms|section|fees?|services?|its|the|and|or|which|that|such|total|aggregate|[a-z])$`)
	eastSubject = rx.New(`(甲(?:及び|および|又は|または|若しくは|、)?乙|甲方[和或与及]乙方|いずれの当事者|各当事者|両当事者|双方|任何一方|任一方|各方)|` +
		`(甲方|乙方|甲|乙|当社|本公司|委託者|受託者|利用者|用户|買主|売主|买方|卖方)(?:は|が|の(?:損害|賠償|責任)|有权|可|应|不得|无权|须|的(?:赔偿|责任|累计)|对|在|承担)`)
)

// actor returns the party that is the subject of the verb at a place.
func (at place) actor() party {
	if at.offset < len(at.Lower) && at.Lower[at.offset] >= 0x80 {
		return eastActor(head(at.Text, at.offset+len("有权")))
	}
	from := max(0, at.offset-140)
	before := strings.TrimRight(at.Lower[from:at.offset], " ")
	for range 2 {
		before = strings.TrimSuffix(before, aside.Find(before))
	}
	end := tail(before, 50)
	if mutual.Match(end) {
		return bothParties
	}
	written := at.Text[from : from+len(before)]
	if role := plainRole.Find(end); role != "" {
		return party(written[len(written)-len(role):])
	}
	if name := properName.Find(tail(written, 50)); !notAParty.Match(strings.ToLower(name)) {
		return party(name)
	}
	return unknownParty
}

// eastActor returns the last subject in Japanese or Chinese text.
func eastActor(text string) party {
	subjects := eastSubject.AllGroups(text)
	if len(subjects) == 0 {
		return unknownParty
	}
	if last := subjects[len(subjects)-1]; last[1] == "" {
		return party(last[2])
	}
	return bothParties
}

// A right is a power or a duty, and who has it.
type right struct {
	place
	holder party
}

// rights returns each match of a pattern that starts at its verb.
func (a *agreement) rights(pattern *wording) []right {
	// One sentence can only grant so much; the bound keeps the work linear.
	const mostRights = 4
	var found []right
	for _, s := range a.statements {
		all := s.indexes(pattern, s.Lower)
		for _, m := range all[:min(len(all), mostRights)] {
			at := place{s, m[0]}
			found = append(found, right{at, at.actor()})
		}
	}
	return found
}

// soleRights returns the rights when one party holds them all, and nil when the other has one too.
func soleRights(rights []right) []right {
	var sole []right
	for _, r := range rights {
		switch {
		case r.holder == unknownParty:
		case r.holder == bothParties || len(sole) > 0 && !strings.EqualFold(string(r.holder), string(sole[0].holder)):
			return nil
		default:
			sole = append(sole, r)
		}
	}
	return sole
}
