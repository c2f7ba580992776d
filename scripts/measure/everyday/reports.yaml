# Model-written questions about the demo's bike shop, for agent mode.
questions:
  - question: Which region had the most revenue?
  - question: How did revenue in fiscal 2025 compare with fiscal 2024?
  - question: Give me an overview of sales by category.
  - question: Why did revenue change in January 2026?
  - question: How many orders were returned last year, and which country had the most?
  - question: Summarise how the West region did in 2025.
  - question: Who are our top five customers by revenue?
  - question: Analyse shipping fees by customer segment.
  - question: How are E-bikes selling?
  - question: What was revenue in December 2025?
