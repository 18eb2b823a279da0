      PROGRAM LEGACY
      IMPLICIT DOUBLE PRECISION (A-H,O-Z)
      PARAMETER (N=3)
      DIMENSION A(N,N), B(N), IW(4), JW(2)
      COMMON /STATS/ PIVOT, NSWAP
      EQUIVALENCE (IW(3), JW(1))
      EXTERNAL TWICE
      DATA A /2D0,1D0,1D0, 1D0,3D0,2D0, 1D0,2D0,9D0/, B /3*1D0/
      DATA IW /1,2,3,4/
      SQ(X) = X*X
      CALL GAUSS(A, N, N, B)
      WRITE (6,100) (I, B(I), I=1,N)
  100 FORMAT (1X,'X(',I1,') =',1PE14.6)
      DO 20 I = N, 1, -1
        GO TO (11,12,20), I
   11   PRINT *, SQ(PIVOT), NSWAP
   12   IF (I-2) 20, 13, 20
   13   PRINT *, JW, APPLY(TWICE, A(2,2))
   20 CONTINUE
      END
      SUBROUTINE GAUSS(A, LDA, N, B)
      IMPLICIT DOUBLE PRECISION (A-H,O-Z)
      DIMENSION A(LDA,*), B(*)
      COMMON /STATS/ PIVOT, NSWAP
      SAVE KOUNT
      DATA KOUNT /0/
      DO 30 K = 1, N-1
        PIVOT = A(K,K)
        DO 30 I = K+1, N
          F = A(I,K)/PIVOT
          CALL AXPY(N-K, -F, A(K,K+1), LDA, A(I,K+1))
   30 B(I) = B(I) - F*B(K)
      DO 50 I = N, 1, -1
        DO 40 J = I+1, N
   40   B(I) = B(I) - A(I,J)*B(J)
   50 B(I) = B(I)/A(I,I)
      KOUNT = KOUNT + 1
      NSWAP = KOUNT
      END
      SUBROUTINE AXPY(N, S, X, INC, Y)
      DOUBLE PRECISION S, X(1), Y(1)
      DO 10 I = 0, N-1
   10 Y(1+I*INC) = Y(1+I*INC) + S*X(1+I*INC)
      END
      DOUBLE PRECISION FUNCTION APPLY(F, X)
      DOUBLE PRECISION F, X
      APPLY = F(X)
      END
      DOUBLE PRECISION FUNCTION TWICE(X)
      DOUBLE PRECISION X
      TWICE = 2*X
      END
