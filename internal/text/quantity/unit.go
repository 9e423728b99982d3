package quantity

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/internal/text/ascii"
)

type unit struct {
	spelling, name string
	kind           Kind
	factor         float64
}

// unitTable has a row for each unit: kind, name, size in the base unit, spellings.
const unitTable = `percent|%|1|%,％,percent,per cent,per-cent,pct,パーセント
percent|%|10|割,成
percent|percentage point|1|percentage point,percentage points,pp,个百分点,個百分點
percent|basis point|0.01|basis point,basis points,bps,bp,个基点
multiple|times|1|x,×,times,fold,倍
money|USD|1|dollar,dollars,us dollars,u.s. dollars,usd,ドル,米ドル,美元
money|USD|0.01|cent,cents,¢,セント,美分
money|GBP|1|gbp,pounds sterling,pound,pounds,ポンド,英镑
money|GBP|0.01|pence
money|EUR|1|€,eur,euro,euros,ユーロ,欧元
money|JPY|1|yen,jpy,円,日元
money|CNY|1|yuan,cny,rmb,元,人民元
money|INR|1|rupees,inr
money|AUD|1|aud,australian dollars
money|CAD|1|cad,canadian dollars
money|SGD|1|sgd,singapore dollars
money|HKD|1|hkd,港元
money|CHF|1|chf,swiss francs
duration|nanosecond|1e-9|ns,nanosecond,nanoseconds
duration|microsecond|1e-6|µs,μs,microsecond,microseconds
duration|millisecond|0.001|ms,millisecond,milliseconds,ミリ秒,毫秒
duration|second|1|s,sec,secs,second,seconds,秒,秒間,秒钟
duration|minute|60|min,mins,minute,minutes,分,分間,分钟,分鐘
duration|hour|3600|h,hr,hrs,hour,hours,時間,小时,个小时,小時
duration|day|86400|day,days,calendar day,calendar days,consecutive days,日,日間,天
duration|business day|86400|business day,business days,working day,working days,営業日,个工作日,個工作日
duration|week|604800|week,weeks,週間,週,周,个星期
duration|month|2628000|month,months,calendar month,calendar months,consecutive months,か月,ヶ月,カ月,ヵ月,ケ月,箇月,个月,個月
duration|year|31536000|year,years,yr,yrs,calendar years,年,年間,歳,岁
duration|decade|315360000|decade,decades
duration|century|3153600000|century,centuries
length|mm|0.001|mm,millimetre,millimetres,millimeter,millimeters,毫米
length|cm|0.01|cm,centimetre,centimetres,centimeter,centimeters,センチ,厘米
length|m|1|m,metre,metres,meter,meters,メートル,米
length|km|1000|km,kilometre,kilometres,kilometer,kilometers,キロメートル,公里,千米
length|inch|0.0254|inch,inches
length|foot|0.3048|ft,foot,feet
length|yard|0.9144|yard,yards
length|mile|1609.344|mi,mile,miles,マイル,英里
mass|mg|0.001|mg,milligram,milligrams,毫克
mass|g|1|g,gram,grams,グラム,克
mass|kg|1000|kg,kilo,kilos,kilogram,kilograms,キログラム,公斤,千克
mass|tonne|1e6|tonne,tonnes,ton,tons,トン,吨
mass|lb|453.59237|lb,lbs
mass|oz|28.349523|oz,ounce,ounces
volume|ml|0.001|ml,millilitres,milliliters,毫升
volume|litre|1|litre,litres,liter,liters,リットル
volume|gallon|3.785411784|gallon,gallons
data|byte|1|byte,bytes,バイト,字节
data|kB|1e3|kb,kilobyte,kilobytes
data|MB|1e6|mb,megabyte,megabytes
data|GB|1e9|gb,gigabyte,gigabytes
data|TB|1e12|tb,terabyte,terabytes
data|KiB|1024|kib
data|MiB|1048576|mib
data|GiB|1073741824|gib
data|TiB|1099511627776|tib`

// units lists the spellings by first byte, longest first.
var units = sync.OnceValue(func() *[256][]unit {
	byFirst := new([256][]unit)
	for row := range strings.SplitSeq(unitTable, "\n") {
		cells := strings.Split(row, "|")
		factor, err := strconv.ParseFloat(cells[2], 64)
		if err != nil {
			panic("quantity: bad size in unit table: " + row)
		}
		for spelling := range strings.SplitSeq(cells[3], ",") {
			byFirst[spelling[0]] = append(byFirst[spelling[0]], unit{spelling, cells[1], Kind(cells[0]), factor})
		}
	}
	for _, list := range byFirst {
		slices.SortStableFunc(list, func(a, b unit) int { return len(b.spelling) - len(a.spelling) })
	}
	return byFirst
})

func (s *scanner) unit(i int) (unit, int, bool) {
	start := s.gap(i)
	spellings := units()[s.at(start)]
	for k := range spellings {
		u := &spellings[k]
		end := start + len(u.spelling)
		if !s.has(start, u.spelling) || isLetter(s.at(end-1)) && s.inWord(end) {
			continue
		}
		// 5G is a network, and 成 opens many words besides "tenths".
		if s.text[start:end] == "G" || s.multiplies(u, end) || u.spelling == "成" && !s.endsTenths(end) {
			break
		}
		return *u, end, true
	}
	return unit{}, i, false
}

// multiplies reports whether a times sign joins two figures, as in "3 × $40".
func (s *scanner) multiplies(u *unit, end int) bool {
	if u.spelling != "x" && u.spelling != "×" {
		return false
	}
	_, next := s.prefix(s.space(end))
	return ascii.IsDigit(s.at(next))
}

func (s *scanner) endsTenths(i int) bool {
	_, ok := s.oneOf(i, "的", "。", "，", "以", "左右", "受", "用", "客")
	return ok || i == len(s.text)
}

var currencySigns = [...]struct{ sign, code string }{
	{"$", "USD"}, {"£", "GBP"}, {"€", "EUR"}, {"¥", "JPY"}, {"￥", "JPY"}, {"₹", "INR"}, {"₩", "KRW"},
	{"us$", "USD"}, {"a$", "AUD"}, {"au$", "AUD"}, {"c$", "CAD"}, {"ca$", "CAD"}, {"s$", "SGD"}, {"hk$", "HKD"}, {"nz$", "NZD"},
	{"usd", "USD"}, {"gbp", "GBP"}, {"eur", "EUR"}, {"jpy", "JPY"}, {"cny", "CNY"}, {"rmb", "CNY"},
	{"aud", "AUD"}, {"cad", "CAD"}, {"sgd", "SGD"}, {"hkd", "HKD"}, {"chf", "CHF"}, {"inr", "INR"},
}

const percentPrefix, ordinalPrefix = "百分之", "第"

// prefix reads what may stand before a figure: a currency, 百分之 or 第.
func (s *scanner) prefix(i int) (unit, int) {
	if ascii.IsDigit(s.at(i)) {
		return unit{kind: Number, factor: 1}, i
	}
	for _, c := range &currencySigns {
		if s.has(i, c.sign) {
			return unit{name: c.code, kind: Money, factor: 1}, s.space(i + len(c.sign))
		}
	}
	if end, ok := s.oneOf(i, percentPrefix); ok {
		return unit{name: "%", kind: Percent, factor: 1}, end
	}
	if end, ok := s.oneOf(i, ordinalPrefix); ok {
		return unit{kind: Ordinal, factor: 1}, end
	}
	return unit{kind: Number, factor: 1}, i
}
