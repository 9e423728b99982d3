package dashboard

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/pipeline"
	"github.com/edagent/ed-agent/tools"
)

type auditPage struct {
	*tools.AuditView
	State  label
	Desk   desk
	Work   lister
	Checks []check
}

func (d *Dashboard) audit(w http.ResponseWriter, r *http.Request) error {
	return d.lookAtAudit(w, r, response{status: http.StatusOK})
}

func (d *Dashboard) lookAtAudit(w http.ResponseWriter, r *http.Request, reply response) error {
	view, err := tools.ViewAudit(r.Context(), &d.env, r.PathValue("id"))
	if err != nil {
		return err
	}
	if reply.form.Action != "" && view.Outdated != "" {
		reply = stale(reply.form, view.Outdated)
	}
	return d.showAudit(w, r, view, reply)
}

func (d *Dashboard) decideAudit(w http.ResponseWriter, r *http.Request) error {
	form, err := readDecision(r, "answer", "preview", "reject", "dismiss")
	if err != nil {
		return err
	}
	if reply, stops := screen(form); stops {
		return d.lookAtAudit(w, r, reply)
	}
	env, args := d.env, tools.AuditDecision{AuditID: r.PathValue("id"), Digest: form.Digest}
	env.Caller.Name = d.decider("")
	switch form.Action {
	case "dismiss":
		if err := tools.DismissAudit(r.Context(), &env, args.AuditID); err != nil {
			return err
		}
		return done(w, r, "/", form.Action)
	case "answer":
		args.Answers = []string{form.Question + ": " + form.Why}
	default:
		args.Reject = form.Why
	}
	view, err := tools.DecideAudit(r.Context(), &env, args)
	switch {
	case err != nil:
		return d.lookAtAudit(w, r, response{status: http.StatusInternalServerError, form: form, notice: notice{"bad", "That did not finish.", []string{sentence(err.Error())}}})
	case view.Outdated != "":
		return d.showAudit(w, r, view, stale(form, view.Outdated))
	case form.Action == "answer":
		i := slices.IndexFunc(view.Answers, func(a tools.Answer) bool { return a.ID == form.Question })
		if i < 0 {
			return d.showAudit(w, r, view, refused(form, "This audit does not ask that question."))
		}
		if why := view.Answers[i].NotEnough; why != "" {
			return d.showAudit(w, r, view, response{status: http.StatusUnprocessableEntity, form: form, notice: notice{"bad", "The question is still open.", []string{sentence(why)}}})
		}
	}
	return done(w, r, pathOf(args.AuditID), form.Action)
}

func (d *Dashboard) showAudit(w http.ResponseWriter, r *http.Request, view *tools.AuditView, reply response) error {
	page := auditPage{AuditView: view, State: auditState(view), Desk: d.deskOf(view.AuditID, view.Digest, view.Questions, reply), Work: newLister(view.Findings)}
	if view.Text != "" {
		page.Work.add(listing{Path: view.Name, Whole: pathOf(view.AuditID) + "/text"}, view.Text)
	}
	for _, receipt := range view.Receipts {
		page.Checks = append(page.Checks, check{receipt.Command, receipt.Reason, receipt.Passed, receipt.Stale})
	}
	return show(d, w, r, reply.status, "audit", frame[*auditPage]{
		Title: view.Title, Section: "inbox", Notice: reply.notice, Watch: view.AuditID, Stamp: strconv.FormatBool(view.Waits), Page: &page,
	})
}

func auditState(v *tools.AuditView) label {
	switch {
	case v.Outdated != "":
		return label{"", "Out of date"}
	case v.Verdict == assessors.Clear:
		return label{"good", "Clear"}
	case v.Rejection.Text != "":
		return stateOf(pipeline.Rejected, "")
	case v.Verdict == assessors.Halt:
		return stateOf(pipeline.Halted, pipeline.NodeIronLaw)
	case len(v.Questions) == 0:
		return stateOf(pipeline.InDeliberation, "")
	}
	return stateOf(pipeline.InDeliberation, pipeline.NodeTrust)
}

func (d *Dashboard) auditText(w http.ResponseWriter, r *http.Request) error {
	view, err := tools.ViewAudit(r.Context(), &d.env, r.PathValue("id"))
	if err != nil {
		return err
	}
	return plainText(w, view.Text)
}
