package missions_test

import (
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/missions"
)

func TestDetect(t *testing.T) {
	for want, requirements := range map[rule.Mission][]string{
		rule.MissionCode: {
			"Write a smart contract for escrow", "Define the API contract between the app and the backend", "Build a payment service", "Optimize the query behind the orders page",
			"Add an endpoint that lists campaigns", "Add dark mode to the settings screen", "Our nightly import crashes on empty rows", "Migrate the loan table to Postgres",
			"Rewrite this function without recursion", "Implement a lease-based leader election in Go", "Add contract tests for the billing client", "Build a URL shortener",
			"Write a script that emails the newsletter list", "Add pagination to the investor API", "Set up CI for the monorepo", "ログイン機能を追加する", "クエリを最適化する", "实现一个限流中间件", "修复上传失败的问题",
		},
		rule.MissionContract: {
			"NDA with a design agency", "Draft a SaaS agreement for our API", "A contract for a wedding photographer", "Marketing services agreement with an SEO agency", "Loan agreement between two friends",
			"Terms of service for a trading app", "Software licence for our Python SDK", "Write a privacy addendum with an indemnity clause", "業務委託契約書を作成して", "起草一份保密协议",
		},
		rule.MissionMarketing: {
			"Landing page for our database product", "Launch campaign for a savings account", "Write three Instagram ads for a bakery", "Get more sign-ups from our newsletter",
			"SEO for a law firm", "Black Friday email sequence for a shoe shop", "Go-to-market plan for a CLI", "新商品の広告を考える", "为新款耳机写推广文案",
		},
		rule.MissionFinance: {
			"Build a money transfer form for UK customers with a daily limit of £10,000",
			"KYC onboarding flow for a broker", "Order ticket for CFD trading", "A dashboard of pension returns", "Mortgage affordability calculator", "Show the risk disclosure before a crypto purchase",
			"証券口座の本人確認画面", "基金销售页面的风险提示",
		},
		rule.MissionOptimize: {
			"Humanize this blog post", "Make this sound less like AI", "Proofread my cover letter", "Optimize this landing page copy: we are the best", "Polish the wording of my essay", "この文章を推敲して", "帮我润色这段文字",
		},
		"": {"Hello there", "Something for Tuesday", "Agenda for the fundamentals class", ""},
	} {
		for _, requirement := range requirements {
			got, reason, ok := missions.Detect(requirement)
			if got != want || ok != (want != "") || ok != strings.HasPrefix(reason, "it mentions ") {
				t.Errorf("%q: got %q (%s), want %q", requirement, got, reason, want)
			}
		}
	}
	for _, j := range append(jobs, variants...) {
		if got, reason, _ := missions.DetectWithInput(j.requirement, j.input); got != j.mission {
			t.Errorf("%s: got %q (%s)", j.name, got, reason)
		}
	}
}

func TestAnAgreementToReviewGoesToContract(t *testing.T) {
	if got, reason, _ := missions.DetectWithInput("Review and improve input.md", oneSidedTerms); got != rule.MissionContract {
		t.Errorf("got %q (%s)", got, reason)
	}
}

func TestOfDocument(t *testing.T) {
	for want, texts := range map[rule.Mission][]string{
		rule.MissionContract: {
			oneSidedTerms, "The Supplier shall deliver the API documentation. Either party may terminate on notice.", "甲及び乙は、本契約に基づく損害賠償について協議する。", "乙方应按合同约定向甲方交付货物。",
			"The Tenant shall pay rent monthly and the Landlord shall repair the roof.",
		},
		rule.MissionMarketing: {"Only 3 left! Order now and get 20% off. Offer ends tonight.", "Start your free trial today. Trusted by 4,000 teams. No credit card needed.", "今すぐ登録で初月無料。キャンペーンは本日まで。"},
		rule.MissionFinance:   {"Our fund returned 12% last year. Invest today and grow your portfolio.", "This savings account pays 4.1% APY on every deposit.", "本基金过往收益不代表未来表现，投资需谨慎。"},
		rule.MissionCode: {
			"# Plan\n\nAdd a cache in front of the orders API, then migrate the schema. The API contract does not change.",
			"We reached agreement on the design: the worker reads the queue and writes to Postgres. Tests cover the parser.",
		},
		rule.MissionOptimize: {volunteerNote, "Dear Sam, thanks for the lovely weekend. The dog misses you.", "The committee reached agreement on the date of the picnic."},
	} {
		for _, text := range texts {
			if got := missions.OfDocument(doc.ParseProse(text), ""); got != want {
				t.Errorf("%.60q: got %q, want %q", text, got, want)
			}
		}
	}
}
