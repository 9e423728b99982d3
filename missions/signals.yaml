# Phrases that point to each mission, separated by "|". A decisive phrase names the
# thing asked for, a strong one its field, and a weak one only hints. The longest
# phrase takes its words, so "smart contract" leaves no "contract" behind.
none:
  weak: reach agreement|reached agreement|in agreement|general agreement|a wealth of|muscles contract|合同会社
contract:
  decisive: >-
    nda|non-disclosure|nondisclosure|confidentiality agreement|agreement|msa|statement of work|terms of service|terms and conditions|terms of use|eula|
    memorandum of understanding|employment contract|service contract|services contract|supply contract|consulting contract|freelance contract|contractor contract|
    draft a contract|write a contract|review this contract|review the contract|contract between|offer letter|software licence|software license|licence agreement|license agreement|a contract for|addendum|
    契約書|秘密保持|業務委託契約|雇用契約|利用規約|覚書|合同|保密协议|协议书|服务协议|许可协议
  strong: >-
    governing law|governed by|hereby|hereinafter|indemnify|indemnity|indemnification|confidential information|force majeure|limitation of liability|non-compete|
    redline|licensor|licensee|tenancy|either party|the parties|whereas|in witness|準拠法|損害賠償|甲及び乙|本契約|甲方|乙方|违约
  weak: contract|lease|rent|clause|party|parties|shall|liability|liable|termination|terminate|warranty|supplier|law|breach|tenant|landlord|notice|契約|条項|条款|协议
optimize:
  decisive: >-
    humanize|humanise|de-ai|proofread|copyedit|rewrite this|review this|polish this|optimize this|optimise this|improve this|edit this|tighten this|critique this|
    review and improve|sound less like|sounds like ai|less robotic|sound human|more human|ai-sounding|
    推敲|添削|校正|リライト|aiっぽ|ai臭|润色|改写|ai味
  strong: rewrite my|polish my|improve my|review my|edit my|reword|this text|this draft|this paragraph|this essay|この文章|这段文字|这篇文章
  weak: rewrite|polish|critique|tighten|wording|essay|tone|filler|readability|文章
marketing:
  decisive: >-
    marketing plan|marketing campaign|campaign|landing page|go-to-market|launch plan|ad copy|sales page|creative brief|seo|tagline|slogan|press release|product launch|
    キャンペーン|ランディングページ|集客|販促|营销|推广|落地页
  strong: >-
    marketing|newsletter|advert|advertising|advertise|promote|promotion|free trial|buy now|sign up now|order now|shop now|money-back|limited time|conversion rate|ad spend|
    aimed at|left in stock|add to cart|% off|no thanks|offer ends|sale ends|free shipping|people are viewing|email sequence|drip|black friday|ads|blog post ideas|brand awareness|lead generation|social media|trusted by|book a demo|no credit card|マーケティング|広告|宣伝|今すぐ|广告|文案|立即购买|限时
  weak: >-
    conversion|brand|audience|launch|pricing|offer|customers|discount|hurry|subscribe|get started|today|free|best|copy|ad|sign-up|signup|funnel|lead|visitors|
    budget|targeting|awareness|instagram|tiktok|testimonial|無料|向け|免费|品牌|转化
finance:
  decisive: kyc|aml|mifid|finra|suitability|know your customer|risk disclosure|order ticket|robo-advisor|本人確認|適合性|反洗钱|适当性
  strong: >-
    fca|brokerage|securities|investment|investor|investing|fiduciary|past performance|capital at risk|trading|mortgage|apr|apy|etf|cfd|forex|pension|retirement|wealth|
    annuity|dividend|fintech|neobank|savings account|interest rate|loan|lending|buy now pay later|
    money transfer|bank transfer|remittance|send money|overdraft|送金|汇款|証券|投資|金融|融資|ローン|利回り|证券|投资|理财|基金|贷款
  weak: invest|portfolio|fund|returns|bank|banking|broker|deposit|savings|crypto|yield|stock|credit|insurance|payment|wallet|regulated|disclosure|口座|銀行|银行|收益|开户
code:
  decisive: >-
    smart contract|api contract|contract test|contract testing|data contract|interface contract|payment service|payment gateway|microservice|refactor|unit test|pull request|
    optimize the query|optimise the query|optimize this query|optimise this query|optimize this function|optimise this function|rewrite this function|review this code|
    review this function|review this pull request|improve this function|key agreement|write a script|endpoint|webhook|cli|sdk|cron job|stack trace|memory leak|race condition|
    スマートコントラクト|リファクタ|実装|智能合约|重构|接口
  strong: >-
    api|database|backend|sql|postgres|postgresql|mysql|sqlite|redis|kafka|graphql|grpc|docker|kubernetes|oauth|jwt|python|typescript|javascript|golang|in go|rust|java|
    solidity|react|csv|json|regex|command-line|rate limit|rate limiting|rate limiter|parser|bug|cache|schema|middleware|latency|npm|git|compiler|idempotent|password reset|
    third-party library|a script|pagination|monorepo|ci|frontend|css|dark mode|crash|null pointer|flaky|dependency|クエリ|修复|中间件|データベース|バグ|バッチ|ログイン|数据库|代码|缓存|登录
  weak: >-
    add|reminder|notification|code|test|function|service|server|deploy|library|implement|module|http|queue|migration|migrate|query|script|login|upload|build|fix|crash|app|feature|button|worker|
    config|settings|import|row|commit|branch|deadlock|timeout|install|token|retry|index|table|file|log|error|tool|export|sync|third party|third-party|コード|機能|システム|测试|功能|系统|开发|实现
