package tools

import (
	"context"

	"github.com/edagent/ed-agent/assessors/rule"
)

var ironCheckTool = define(Tool{
	Name: "ironcheck", Title: "Check the red lines", ReadOnly: true,
	Description: "Check a plan, command, diff or document against the red lines alone: approving one's own work, sending a secret off the machine, " +
		"disabling a safety control, destroying production data, skipping KYC/AML, moving client money without consent, unlimited liability, " +
		"guaranteed returns. On the verdict halt, stop and tell the person. Reads English, Japanese and Chinese.",
}, IronCheck)

// IronCheckArgs are the arguments of [IronCheck].
type IronCheckArgs struct {
	Artifact string `json:"artifact,omitempty" jsonschema_description:"The plan, command, diff or document."`
	Location
	Mission string `json:"mission,omitempty" jsonschema_description:"Recorded only: every red line holds in every mission."`
	Page
}

// IronCheck looks for red lines and nothing else.
func IronCheck(ctx context.Context, env *Env, args IronCheckArgs) (*Report, error) {
	r, err := env.review(ctx, request{
		field: "artifact", text: args.Artifact, at: args.Location,
		BriefArgs: BriefArgs{Mission: args.Mission}, families: []rule.Family{rule.IronLaw},
	})
	if err != nil {
		return nil, err
	}
	defer r.close()
	r.hideUnsought()
	return &r.report, env.paginate(&r.report, &r.report, args.Page, nil)
}
