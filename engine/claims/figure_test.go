package claims

import "testing"

func TestAFigureIsTiedToItsRowAndMeasure(t *testing.T) {
	expect(t, "How does revenue split across segments?", one(segments),
		"Wholesale made {+$87,010.47} from {+27} orders, Retail {+$62.2K} from {+21} and Online {+$27,653} from {+12}.",
		"Wholesale made {-$62,167.87}, and Retail {-$87,010.47}.",
		"Retail had {-12} orders.",
		"Retail's revenue was {-2050}.",
		"Retail placed {-twelve} orders.",
		"{+$87K} came from Wholesale, {+$62K} from Retail and {-$37K} from Online.",
		"With {+$87K}, Wholesale is ahead of Retail ({+$62K}).",
		"With {-$78K}, Wholesale is ahead of Retail ({+$62K}).",
		"Wholesale, Retail and Online made {+$87K}, {+$62K} and {+$28K} respectively.",
		"Wholesale, Retail and Online made {-$62K}, {-$87K} and {+$28K} respectively.",
		"Orders: Wholesale {+27}, Retail {+21}, Online {-13}.",
		"- Wholesale: {+$87,010} ({+27} orders)\n- Retail: {+$62,168} ({-22} orders)\n- Online: {-$27,352} ({+12} orders)",
		"1. **Wholesale** – {+$87.0K}\n2. **Retail** – {-$64.2K}",
		"### Retail\n- Revenue: {+$62,168}\n- Orders: {-12}\n\n### Online\n- Revenue: {-$62,168}\n- Orders: {+12}",
		"- **Retail**\n  - Revenue: {+$62,168}\n  - Orders: {-27}\n- **Online**\n  - Orders: {+12}",
		"Wholesale leads. It brought in {-$97,010}.",
		"Wholesale leads. It brought in {+$87,010}, and we had {+60} orders in all.",
		"Retail follows at {+$62K}, against {+$87K} for Wholesale.",
		"The smallest segment brought in {+$27,653}.",
	)
}

func TestTablesAreReadInEitherOrientation(t *testing.T) {
	expect(t, "", one(segments),
		"| Segment | Revenue | Orders | Share |\n|---|--:|--:|--:|\n| Wholesale | {+$87,010.47} | {+27} | {+49%} |\n"+
			"| Retail | {+$62,167.87} | {-12} | {-53%} |\n| Online | {+$27,652.85} | {+12} | {+16%} |\n"+
			"| **Total** | {-$186,831.19} | {+60} | 100% |",
		"| | Wholesale | Retail | Online |\n|-|-|-|-|\n| Revenue | {+87,010} | {+62,168} | {-26,653} |\n"+
			"| Orders | {+27} | {-27} | {+12} |",
		"| # | Segment | Revenue ($K) | Share (%) |\n|-|-|-|-|\n| 1 | Wholesale | {+87.0} | {+49.2} |\n"+
			"| 2 | Retail | {-66.2} | {-31.2} |",
		"| Segment | Takings so far | AOV |\n|-|-|-|\n| Wholesale | {+87,010} | {+$3,223} |\n| Retail | {+62,168} | {-$2,690} |",
		"| Segment | Turnover |\n|-|-|\n| Wholesale | {+87,010} |\n| Retail | {+62,168} |\n| Online | {-29,653} |",
		"| Segment | Revenue |\n|-|-|\n| Wholesale | {+87,010} |\n| Export | {?62,168} |",
	)
	expect(t, "", one(regions),
		"| Region | Jan | Feb | Mar | Total |\n|-|-|-|-|-|\n| North | {+1,200} | {+1,500} | {+1,350} | {+4,050} |\n"+
			"| South | {+900} | {-900} | {+1,610} | {-3,120} |",
		"| Month | North | South | Change |\n|-|-|-|-|\n| January 2025 | {+1,200} | {+900} | – |\n"+
			"| February 2025 | {+1,500} | {-770} | {++4.8%} |",
	)
	expect(t, "", one(quarters),
		"| Quarter | Revenue | QoQ |\n|-|-|-|\n| Q1 2025 | {+$20,400} | {+-35.8%} |\n"+
			"| Q2 2025 | {+$41,100} | {++101.5%} |\n| Q3 2025 | {+$25,240} | {-+38.6%} |",
		"| Quarter | 2024 | 2025 |\n|-|-|-|\n| Q1 | {+14,201} | {+20,400} |\n| Q2 | {-41,100} | {+41,100} |",
	)
}

func TestFiguresThatFollowFromCells(t *testing.T) {
	expect(t, "How does revenue split across segments?", one(segments),
		"Total revenue is {+$176.8K} over {+60} orders, across {+3} segments.",
		"Total revenue is {-$186.8K} over {-61} orders, across all {-4} segments.",
		"Total revenue is {-$87,010.47}.",
		"Wholesale leads with {+$87,010.47}, about {+49%} of the {+$176.8K} total.",
		"Wholesale leads with {+$87,010.47}, about {-61%} of the {+$176.8K} total.",
		"Wholesale accounts for {+45%} of orders and nearly {+half} of revenue.",
		"Wholesale accounts for {-49%} of orders.",
		"Online accounts for more than {-half} of revenue.",
		"Wholesale and Retail together make up {+84%} of revenue, or {+$149K}.",
		"Wholesale and Retail together make up {-74%} of revenue.",
		"Wholesale made {+$87K}. The other two segments made {+$89.8K}.",
		"Wholesale brings in roughly {+three times} as much as online. Its average order is about {+$3,223}.",
		"Wholesale brings in roughly {-three times} as much as retail. Its average order is about {-$3,523}.",
		"Online made {+$28K}. Wholesale brings in roughly {-three times} as much as retail.",
		"The average order is worth {+$2,947}, and the average segment brings in {+$58,944}.",
		"Revenue per order is {-$2,497} on average.",
		"Wholesale made {+$24,843} more than Retail, which is {+40%} more.",
		"Wholesale made {-$28,443} more than Retail.",
		"Retail is {+29%} lower than Wholesale, and has {+6} fewer orders.",
		"Retail trails Wholesale by {+$24.8K}.",
		"Retail trails Wholesale by {-$34.5K}.",
		"The gap between Wholesale and Online is {+$59,358}.",
		"The gap between Wholesale and Online is {-$53,958}.",
		"Wholesale leads by {+$24,843}.",
		"The top two segments bring in {+84%} of revenue.",
		"The top 2 segments bring in {-$159,178}.",
		"Wholesale is {+48%} above the average.",
	)
	expect(t, "Do we have a problem with returns?", one(returns),
		"Online has the highest return rate: {+4} of {+12} orders ({+33%}). Overall, {+14} of {+60} "+
			"orders came back, or {+23.3%}.",
		"Wholesale has the most returns in absolute terms ({-9} of {+27}, or {-33%}), and retail the lowest rate at {+19%}.",
		"Online's return rate is {+14 points} higher than Retail's.",
		"Online's return rate is {-24 percentage points} higher than Retail's.",
		"The overall return rate is {-28%}.",
	)
	expect(t, "", one(tickets),
		"Access reopens {+14.2%} of its {+268} tickets, and takes {+11.4} hours on average.",
		"Billing has a reopen rate of {-18.1%}.",
		"Across all teams, a ticket takes {+10.5} hours on average.",
		"Devices is slowest, at {-37.5} hours.",
	)
	expect(t, "", one(budget),
		"Sales spent {+$482K} against a budget of {+$450K}, which is {+$32,000} or {+7.1%} over.",
		"Support is {+$13,500} under budget, having used {+93.4%} of it.",
		"Legal's budget is {-$57,000}.",
	)
	expect(t, "What did we sell?", one(single),
		"We sold {+$176,831} in {+60} orders, or {+$2,947} per order.",
		"We sold {-$167,831} in {-66} orders.",
	)
}

func TestPeriods(t *testing.T) {
	expect(t, "How has revenue developed by quarter?", one(quarters),
		"Revenue peaked in Q2 2025 at {+$41.1K}, roughly {+double} Q1 2025 ({+$20.4K}), and then fell {+39%} to {+$25.2K} in Q3.",
		"Revenue peaked in Q2 2025 at {+$41.1K}, and then fell {-29%} to {-$29.2K} in Q3.",
		"Revenue peaked in Q2 2025 at {+$41.1K}, and then fell {+39%} to {+$25.2K}.",
		"2024 closed at {+$87.4K}, with Q4 its best quarter ({+$31.8K}).",
		"2024 closed at {-$97.4K}, with Q4 its best quarter ({-$22.8K}).",
		"In the second quarter of 2025, revenue rose from {+$20,400} to {+$41,100}.",
		"In the second quarter of 2025, revenue rose from {-$24,000} to {+$41,100}.",
		"Revenue went from {+$14.2K} in Q1 2024 to {+$31.8K} in Q4 2024, an increase of {+124%}.",
		"From Q1 2024 to Q4 2024 revenue grew by {-$16,700}.",
		"Q2 2025 was up {+80%} year over year, and {+101%} on the previous quarter.",
		"Q2 2025 was up {-60%} year over year.",
		"Q3 2025 brought {+$25,240}, against {+$18,600} a year earlier.",
		"2025 is {+2.4%} above 2024.",
		"The first half of 2025 brought {+$61,500}, and Q1–Q3 2024 {+$55,601}.",
		"Quarterly revenue averaged {+$21,850} in 2024.",
		"Revenue averaged {-$25,850} per quarter in 2024.",
		"Q4 made up {+36%} of 2024.",
		"## 2024\n- Q1: {+$14,201}\n- Q2: {-$28,200}\n## 2025\n- Q1: {+$20,400}",
		"The last quarter brought only {+$2,800}.",
		"Revenue in May 2025 was {?$13,000}.",
		"Revenue in Q1 2023 was {?$11,000}.",
	)
	expect(t, "", one(regions),
		"North sold {+1,500} in February and {+1,350} in March, while South sold {+700} and {+1,610}.",
		"In March, South ({+1,610}) overtook North ({-1,530}).",
		"North sold {+4,050} in Q1, and its best month brought {+1,500}.",
		"February brought {+2,200} in total, {+68%} of it from North.",
		"South jumped {+130%} in March, after a {+22%} drop in February.",
		"South jumped {-103%} in March.",
	)
	expect(t, "", one(years),
		"Bikes grew {+21.4%}, from {+$50,400} to {+$61,200}, while Parts fell {+7.4%}.",
		"Clothing made {-$13,880} in 2024.",
		"Bikes made {+$61,200} in 2025. Clothing saw a modest {-42%} rise.",
		"| Category | 2024 | 2025 | Change |\n|-|-|-|-|\n| Parts | {+18,300} | {+16,950} | {-+8.0%} |",
		"Clothing grew by {+$4,780}, or {-25.5%}.",
		"Total revenue rose from {+$77,800} in 2024 to {+$92,030} in 2025 ({++18.3%}).",
	)
}

func TestPrecision(t *testing.T) {
	expect(t, "", one(segments),
		"Wholesale made {+$87,000}.", "Wholesale made about {+$90,000}.", "Wholesale made {+$0.09M}.",
		"Wholesale made {-$90,000}.", "Wholesale made {-$87,010.74}.", "Wholesale made about {-$70,000}.",
		"Online made {+$27,652}.", "Online made over {+$25K}.", "Online made more than {-$30K}.", "Online made under {+$30K}.",
		"Retail had about {+20} orders.", "Retail had {-20} orders.", "Retail made {--$62,168}.",
	)
}

func TestWhatTheRowsCannotTellIsNeverContradicted(t *testing.T) {
	expect(t, "How does revenue split across segments in 2025?", one(segments),
		"Wholesale has a margin of {?31%}.",
		"Wholesale has {?9} customers.",
		"Wholesale made {+$87K}, of which {?$20K} came from bikes.",
		"Wholesale made {?$70K} in 2024.",
		"Wholesale made {?$20K} in Germany.",
		"Wholesale had {?8} new orders.",
		"If Online grew by {?10%}, it would reach {?$30.4K}.",
		"Export made {?$15,000}.",
		"The backlog for Retail is {?$5,200}.",
		"There are two things to note. One of them concerns Retail.",
		"I suggest a review within 30 days.",
		"In 2025, Wholesale made {+$87K} [1].",
		"```sql\nSELECT 42 FROM orders LIMIT 7\n```",
	)
	expect(t, "Who are our five biggest customers?", one(topFive),
		"Your largest customer is Birch Outfitters ({+$27,546}), followed by Elm & Oak ({+$25,385}), Alder Cycles ({+$22,098}), "+
			"Kelp Coast ({+$21,092}) and Dune Sports ({+$20,606}). Together they account for {+$116,728}. "+
			"The gap between first and second is about {+$2,162}.",
		"They are Birch Outfitters, Elm and Oak, Alder Cycles, Kelp Coast and Dune Sports. Together they "+
			"account for {-$126,728}.",
		"The top five bring in {-$126,728}.",
		"Total revenue is {?$176,831}, of which Birch has {?15.6%}.",
	)
	cut := source("", "product|units", "Saddle|40", "Bell|31", "Pump|12")
	cut.Rows.Truncated = true
	expect(t, "", one(cut), "We sold {?950} units in total.", "Bell sold the most.", "Pump sold {-21} units.")
}

func TestSeveralResults(t *testing.T) {
	total := source("", "total_revenue", "176831.19")
	expect(t, "", []Source{topFive, total},
		"Total revenue is {+$176,831}, of which Birch Outfitters has {+15.6%}.",
		"Total revenue is {-$167,831}.",
		"Kelp Coast bought for {-$22,098}.",
	)
	expect(t, "", []Source{segments, quarters},
		"Wholesale made {+$87K}, and Q2 2025 {+$41.1K}.",
		"Wholesale made {-$78K}. Q2 2025 brought {-$14.1K}.",
		"Wholesale made {?$20K} in Q2 2025.",
	)
	wrong := source("", "segment|revenue", "Wholesale|91500", "Retail|62167.87", "Online|27652.85")
	expected := segments
	expected.Name = ExpectedRows
	expect(t, "", []Source{wrong, expected}, "Wholesale made {-$91,500}, and Retail {+$62,168}.")
	expect(t, "Did we reach our target of $150,000?", one(single), "Yes: {+$176,831} is {+$26,831} above the $150,000 target.")
}

func TestAWrongFigureIsNotExcusedByAnotherMeasureOrSum(t *testing.T) {
	shops := source("", "year|orders|avg_order_value|revenue|kortingspercentage",
		"2022|386|67.54|26070|9.8", "2023|410|71.2|29192|14.3", "2024|293|59.68|17486|20.1")
	expect(t, "", one(shops),
		"The number of orders went from {+386} in 2022 to {+293} in 2024. The order count in 2023 was {+410}.",
		"2023 had an average order value of {-$29,192}.",
		"Between 2022 and 2024, revenue fell by {+33%}.",
		"Between 2022 and 2024, revenue fell by {-52%}.",
		"Across the {-four} years, revenue adds up to {+$72,748}.",
		"Het kortingspercentage was {+14,3%} in 2023.",
		"Het aantal orders ging van {+386} in 2022 naar {+293} in 2024. Dat is een daling van {-117}.",
		"Der Umsatz stieg im Jahr 2023 auf {+29.192 Euro}, nach {-71 Euro} im Jahr 2022.",
	)
	expect(t, "", one(regions),
		"| Region | Change (Jan → Mar) |\n|-|-|\n| North | {++12.5%} |\n| South | {--44.1%} |",
		"Sales over the whole period are highest for North ({-1,500}).",
		"Het overzicht omvat {-drie} regio's.",
	)
	expect(t, "", one(topFive),
		"Combined, the 5 names listed reach {-$126,728} in revenue.",
		"The table lists {-7} names.", "There are {?70} names in all.",
	)
	expect(t, "", one(segments), "The {?2} segments together are doing well.")
}

func TestIdioms(t *testing.T) {
	expect(t, "", one(segments),
		"Wholesale made {+$87K} of {+$176.8K}.", "Wholesale made {+$87K} of {-$276.8K}.",
		"Online is {+3x} smaller than Wholesale.", "Online is {-5x} smaller than Wholesale.",
		"Online has {+one in five} orders.", "Online has {-3 out of every 5} orders.",
		"Online: {+$27,653} / {+12} orders / AOV {+$2,304}",
		"In $ thousands:\n| Segment | Revenue | Orders |\n|-|-|-|\n| Retail | {+62.2} | {+21} |\n| Online | {-72.7} | {+12} |",
	)
	expect(t, "", one(quarters),
		"The first three quarters of 2025 total {+$86.7K}, {+56%} more than in 2024.",
		"The first three quarters of 2025 total {-$89.5K}.",
		"The last 3 quarters brought {?$12K}.",
	)
	expect(t, "", one(source("", "month|churned_customers|churn_rate", "2025-01|30|0.031", "2025-02|28|0.027")),
		"January: {+30} churned ({+3.1%}). February: {-38} churned ({+2.7%}).",
	)
}

func TestMarkupAndMissingNames(t *testing.T) {
	expect(t, "", one(segments), "Retail made **{+62.2** thousand dollars}.")
	unnamed := source("", "x|y", "Chai|70", "Mocha|50")
	unnamed.Rows.Columns = nil
	expect(t, "", one(unnamed), "Chai sold {+70}, and Mocha {-60}.")
}

func TestACountryIsKnownByItsCode(t *testing.T) {
	expect(t, "", one(source("", "country|customers", "US|432", "CA|124", "MX|44")),
		"The United States has {+432} customers, Canada {-142} and Mexico {+44}.",
		"Onze klanten zitten in de Verenigde Staten ({+432}) en in Canada ({+124}).",
		"China has {?124} customers.",
	)
}

func TestOneFigureForSeveralRowsAndTwoForOne(t *testing.T) {
	expect(t, "", one(returns),
		"Retail and Online had {+4} returns each.", "Wholesale and Online had {-4} returns each.",
		"Retail placed {+21} orders, and Online {+12} orders, while Retail placed {-25} orders.",
		"Retail placed {+21} orders and Online {+12}, including {?5} orders.",
		"Retail had {+21} orders; Retail also had {?3} orders shipped late.",
	)
}
