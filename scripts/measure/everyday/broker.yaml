# Model-written questions about defog's database broker, with the query that answers each.
questions:
  - question: How many transactions failed?
    expected_sql: SELECT count(*) FROM sbTransaction WHERE sbTxStatus = 'fail'
  - question: Total transaction amount by ticker type
    expected_sql: SELECT k.sbTickerType, sum(t.sbTxAmount) FROM sbTransaction t JOIN sbTicker k ON k.sbTickerId = t.sbTxTickerId GROUP BY 1
  - question: How much commission did we earn in April 2023?
    expected_sql: SELECT sum(sbTxCommission) FROM sbTransaction WHERE sbTxDateTime >= '2023-04-01' AND sbTxDateTime < '2023-05-01'
  - question: Who are our top 5 customers by transaction amount?
    expected_sql: SELECT c.sbCustName, sum(t.sbTxAmount) FROM sbTransaction t JOIN sbCustomer c ON c.sbCustId = t.sbTxCustId GROUP BY c.sbCustId, 1 ORDER BY 2 DESC LIMIT 5
  - question: Count the customers in each status.
    expected_sql: SELECT sbCustStatus, count(*) FROM sbCustomer GROUP BY 1
  - question: What is the average closing price of AAPL?
    expected_sql: SELECT avg(d.sbDpClose) FROM sbDailyPrice d JOIN sbTicker k ON k.sbTickerId = d.sbDpTickerId WHERE k.sbTickerSymbol = 'AAPL'
  - question: How many shares of MSFT were sold?
    expected_sql: SELECT sum(t.sbTxShares) FROM sbTransaction t JOIN sbTicker k ON k.sbTickerId = t.sbTxTickerId WHERE k.sbTickerSymbol = 'MSFT' AND t.sbTxType = 'sell'
  - question: Which exchange lists the most tickers?
    expected_sql: SELECT sbTickerExchange FROM sbTicker GROUP BY 1 ORDER BY count(*) DESC LIMIT 1
  - question: Tax paid on buys versus sells
    expected_sql: SELECT sbTxType, sum(sbTxTax) FROM sbTransaction GROUP BY 1
  - question: How many customers joined in 2020?
    expected_sql: SELECT count(*) FROM sbCustomer WHERE year(sbCustJoinDate) = 2020
  - question: What share of transactions is still pending?
    expected_sql: SELECT 100.0 * count(*) FILTER (sbTxStatus = 'pending') / count(*) FROM sbTransaction
  - question: Name the suspended customers.
    expected_sql: SELECT sbCustName FROM sbCustomer WHERE sbCustStatus = 'suspended'
  - question: Which ticker symbol had the largest total trading volume?
    expected_sql: SELECT k.sbTickerSymbol FROM sbDailyPrice d JOIN sbTicker k ON k.sbTickerId = d.sbDpTickerId GROUP BY 1 ORDER BY sum(d.sbDpVolume) DESC LIMIT 1
  - question: Number of transactions per month in 2023
    expected_sql: SELECT date_trunc('month', sbTxDateTime)::DATE, count(*) FROM sbTransaction WHERE year(sbTxDateTime) = 2023 GROUP BY 1
  - question: What was the average amount of a successful buy?
    expected_sql: SELECT avg(sbTxAmount) FROM sbTransaction WHERE sbTxStatus = 'success' AND sbTxType = 'buy'
  - question: How many ETFs are on NASDAQ?
    expected_sql: SELECT count(*) FROM sbTicker WHERE sbTickerType = 'etf' AND sbTickerExchange = 'NASDAQ'
  - question: Which customers have made no transactions?
    expected_sql: SELECT sbCustName FROM sbCustomer WHERE sbCustId NOT IN (SELECT sbTxCustId FROM sbTransaction)
  - question: For each customer state, how much commission was charged?
    expected_sql: SELECT c.sbCustState, sum(t.sbTxCommission) FROM sbTransaction t JOIN sbCustomer c ON c.sbCustId = t.sbTxCustId GROUP BY 1
