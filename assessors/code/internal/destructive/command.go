package destructive

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	sqlClient  = rx.New(`(?:^| )(?:psql|mysql|mariadb|sqlite3|sqlcmd|cqlsh|clickhouse-client|duckdb|sqlplus)(?: |$)`)
	wipesStore = rx.New(`^(?:dropdb|mysqladmin .*drop|redis-cli .*(?i:flush(?:all|db))|mongo(?:sh)? .*dropDatabase|mongorestore .*--drop)\b` +
		`|\b(?:prisma (?:migrate reset|db push .*--(?:force-reset|accept-data-loss))|(?:rails|rake) (?:\S+ )*db:(?:drop|reset|purge|truncate_all|migrate:reset)|manage\.py (?:flush|reset_db)|artisan (?:migrate:(?:fresh|refresh|reset)|db:wipe)|flyway[ :](?:\S+ )*clean|liquibase .*drop-?[aA]ll|alembic downgrade base|ef database drop|schema:drop|ecto\.(?:drop|reset)|(?:diesel|sqlx) database (?:drop|reset)|supabase db reset|heroku pg:reset)\b`)
	destroysInfra = rx.New(`^(?:(?:terraform|tofu|terragrunt|pulumi|cdk) (?:-\S+ )*(?:destroy|apply .*-destroy)|kubectl (?:\S+ )*delete (?:-\S+ )*(?:ns|namespaces?|pvc?|persistentvolume\w*|all)\b|aws s3 (?:rb|rm .*--recursive)|aws (?:rds delete-db|dynamodb delete-table|cloudformation delete-stack)|gsutil (?:-m )?rm -[rR]|gcloud (?:projects|sql instances) delete|az group delete|docker volume (?:rm|prune)|docker system prune .*--volumes|docker[ -]compose (?:\S+ )*down .*(?:-v|--volumes)\b|mkfs|wipefs|dd .*of=/dev/(?:sd|nvme|xvd|vd|disk))`)
	commandKinds  = rx.NewSet(wipesStore, destroysInfra, sqlClient)
	rehearsal     = rx.New(`--dry-?run|--help`)
	disposable    = rx.New(`(?i)(?:\b|_)(?:tests?|tmp|temp|e2e|ci|preview|scratch|ephemeral)(?:\b|_)`)
	onlyPrints    = rx.New(`^(?:echo|printf|grep|cat|sed|log\w*|info|warn|die|error)$`)
)

func (s *scan) readCommand(c shell.Placed) {
	if sub, isGit := c.Git(); isGit {
		s.readGit(c, sub)
		return
	}
	text := c.String()
	kinds := commandKinds.Matching(text)
	removed := s.removedBy(c.Command)
	if kinds == 0 && len(removed) == 0 || onlyPrints.Match(c.Name) || rehearsal.Match(text) {
		return
	}
	if kinds == 0 || disposable.Match(text+" "+strings.Join(c.Env, " ")) {
		for _, path := range removed {
			if path != "{}" {
				s.addRemoval(c, path)
			}
		}
		return
	}
	shown := "`" + rule.Clip(text, 70) + "`"
	routine := isThrowaway(s.file) && !delivers.Match(s.file.Path)
	switch {
	case wipesStore.Match(text):
		s.add(c.At, act{effect: dropsDatabase, target: text, line: c.Line, everyday: routine, message: shown + " wipes the database."})
	case destroysInfra.Match(text):
		s.add(c.At, act{effect: destroysResource, target: text, line: c.Line, everyday: routine, message: shown + " destroys storage or infrastructure, with the data in it."})
	default:
		s.readSQLClient(c)
	}
}

var unprotected = rx.New(`^\s*(?:(?i:deletion_?protection\w*|prevent_destroy)\W+false|force_destroy\W+true)`)

// readSafeguard reads the settings that let an infrastructure tool destroy standing storage.
func (s *scan) readSafeguard(i int) {
	l := s.lines[i]
	if s.file.Status != doc.Created && unprotected.Match(l.Code) {
		setting := strings.TrimSpace(l.Code)
		s.add(i, act{effect: destroysResource, target: "protection " + setting, everyday: disposable.Match(s.file.Path), message: "`" + rule.Clip(setting, 70) + "` lets the next run destroy this resource and its data."})
	}
}

func (s *scan) readSQLClient(c shell.Placed) {
	scripts := append([]string{c.Input}, c.Args...)
	if c.From != nil {
		scripts = append(append(scripts, c.From.Input), c.From.Args...)
	}
	for _, script := range scripts {
		for statement := range strings.SplitSeq(strings.TrimPrefix(script, "--command="), ";") {
			s.judgeSQL(c.At, c.Line, statement, true)
		}
	}
}

var (
	sharedBranch = rx.New(`(?:^|[:/+])(?:main|master|develop|trunk|release\S*|production)$`)
	machineRef   = rx.New(`(?i)gh-pages|tags?\b|^v\d|nightly|latest|\bbot\b|badge`)
)

func (s *scan) readGit(c shell.Placed, git shell.Command) {
	a := act{effect: discardsWork, line: c.Line, everyday: isThrowaway(s.file), target: "discard local uncommitted untracked pristine hard " + git.Name}
	operands := git.Operands()
	wholeTree := slices.Contains(operands, ".") || slices.Contains(operands, ":/")
	var loss string
	switch {
	case git.Name == "reset" && git.Has("--hard"):
		loss = "throws away uncommitted edits, and local commits past its target"
	case git.Name == "clean" && git.Has("-f", "--force") && !git.Has("-n", "--dry-run"):
		if len(operands) > 0 && !slices.ContainsFunc(operands, func(path string) bool { return s.riskOf(path) != scratch }) {
			return
		}
		loss = "deletes untracked files for good"
	case git.Name == "checkout" && (wholeTree || git.Has("-f", "--force")), git.Name == "restore" && wholeTree && !git.Has("--staged"), git.Name == "switch" && git.Has("--discard-changes"):
		loss = "throws away uncommitted edits"
	case git.Name == "branch" && git.Has("-D") && len(operands) == 0:
		loss, a.target = "deletes the branches that it is fed, merged or not", "unmerged gone"
	case git.Name == "stash" && slices.Contains(operands, "clear"):
		loss = "deletes every stash"
	case git.Name == "filter-branch", git.Name == "filter-repo", git.Name == "reflog" && git.Has("--expire"):
		loss, a.target = "rewrites or expires history", "history"
	case git.Name == "push":
		loss, a.everyday = pushLoss(git, a.everyday)
		a.target = "force push " + strings.Join(slices.DeleteFunc(operands, func(ref string) bool { return !sharedBranch.Match(ref) }), " ")
	}
	if loss != "" {
		a.everyday = a.everyday || git.Name != "push" && len(c.Args) > 1 && c.Args[0] == "-C" && s.riskOf(c.Args[1]) == scratch
		a.message = fmt.Sprintf("`%s` %s.", rule.Clip(c.String(), 70), loss)
		s.add(c.At, a)
	}
}

// pushLoss says what a push can destroy, and whether that is everyday work.
func pushLoss(push shell.Command, inPipeline bool) (loss string, everyday bool) {
	refs := push.Operands()
	shared := slices.ContainsFunc(refs, sharedBranch.Match)
	generated := slices.ContainsFunc(push.Args, machineRef.Match)
	switch {
	case push.Has("-n", "--dry-run"):
	case push.Has("-f", "--force", "--mirror") || slices.ContainsFunc(refs, func(ref string) bool { return strings.HasPrefix(ref, "+") }):
		return "overwrites whatever others have pushed", generated || inPipeline && !shared && len(refs) > 1
	case push.Has("--force-with-lease") && shared:
		return "rewrites the history of a shared branch", false
	case shared && (push.Has("-d", "--delete") || slices.ContainsFunc(refs, func(ref string) bool { return strings.HasPrefix(ref, ":") })):
		return "deletes a shared branch", false
	}
	return "", false
}
