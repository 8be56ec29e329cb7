<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "pubmed.dtd">
<PubmedArticleSet>
<PubmedArticle>
  <MedlineCitation>
    <PMID Version="1">101</PMID>
    <DateRevised><Year>2021</Year><Month>6</Month><Day>07</Day></DateRevised>
    <Article>
      <Journal>
        <JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate></JournalIssue>
        <Title>Journal of Tests</Title>
      </Journal>
      <ArticleTitle>Foomycin in <i>Sjögren</i> syndrome.</ArticleTitle>
      <Abstract>
        <AbstractText Label="RESULTS">Foomycin did <i>not</i> clear 10<sup>5</sup> CFU in CO<sub>2</sub>.</AbstractText>
        <AbstractText Label="CONCLUSIONS">It fails.</AbstractText>
        <CopyrightInformation>© Nobody</CopyrightInformation>
      </Abstract>
      <AuthorList>
        <Author><LastName>Doe</LastName><ForeName>Jo A</ForeName><Initials>JA</Initials></Author>
        <Author><CollectiveName>The Test Group</CollectiveName></Author>
      </AuthorList>
      <PublicationTypeList><PublicationType>Clinical Trial</PublicationType></PublicationTypeList>
    </Article>
    <MeshHeadingList>
      <MeshHeading>
        <DescriptorName UI="D006073" MajorTopicYN="N">Gout</DescriptorName>
        <QualifierName UI="Q000188" MajorTopicYN="Y">drug therapy</QualifierName>
      </MeshHeading>
    </MeshHeadingList>
  </MedlineCitation>
  <PubmedData>
    <ArticleIdList><ArticleId IdType="doi">10.1000/Test.101</ArticleId></ArticleIdList>
  </PubmedData>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation>
    <PMID>102</PMID>
    <Article><ArticleTitle>A paper that was withdrawn.</ArticleTitle></Article>
    <CommentsCorrectionsList>
      <CommentsCorrections RefType="RetractionIn"><PMID>103</PMID></CommentsCorrections>
    </CommentsCorrectionsList>
  </MedlineCitation>
  <PubmedData>
    <ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.1000/cited</ArticleId></ArticleIdList></Reference></ReferenceList>
  </PubmedData>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation>
    <PMID>103</PMID>
    <Article>
      <ArticleTitle>Retraction.</ArticleTitle>
      <PublicationTypeList><PublicationType>Retraction of Publication</PublicationType></PublicationTypeList>
    </Article>
    <CommentsCorrectionsList>
      <CommentsCorrections RefType="RetractionOf"><PMID>102</PMID></CommentsCorrections>
    </CommentsCorrectionsList>
  </MedlineCitation>
</PubmedArticle>
<PubmedBookArticle>
  <BookDocument>
    <PMID>104</PMID>
    <Book><BookTitle>Test Reviews</BookTitle><PubDate><Year>1993</Year></PubDate></Book>
    <ArticleTitle>A chapter</ArticleTitle>
    <Abstract><AbstractText>Its text.</AbstractText></Abstract>
    <ContributionDate><Year>2015</Year></ContributionDate>
  </BookDocument>
</PubmedBookArticle>
<DeleteCitation><PMID>105</PMID><PMID>106</PMID></DeleteCitation>
</PubmedArticleSet>
