def test_the_review_site_has_everything_and_says_why(journal):
    journal.note("n", "SECRET", visibility=None, draft="true")
    journal.build()
    page = journal.page("n", "review")
    assert "noindex" in page.find("meta", {"name": "robots"})["content"]
    assert "SECRET" in page.text and "draft: true" in page.select_one(".verdict").text
    assert not journal.page("").find("meta", {"name": "robots"})
